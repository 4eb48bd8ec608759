// Turns events into text that two runs of the same program share: one event a line, thread by
// thread, with no times, paths or process ids, and with symbols for ids and addresses.
#ifndef TRACE_NORMALISE_H
#define TRACE_NORMALISE_H

#include "catalogue/payload.h"
#include "yaml/node.h"

struct normalise_options {
    uint64_t first_thread; // comes first if it has events; the others are ordered by their content
    struct names
        ignore; // payload fields, $version, $activity, $related, or $thread to merge threads
    struct names symbols; // more fields of which only equality counts
};

// `events` are in time order. Returns false when memory runs out.
bool golden_normalise(const struct nettrace_event *const *events, size_t count,
                      const struct normalise_options *options, struct text *lines);

#endif

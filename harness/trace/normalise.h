// Turns events into text that two runs of the same program share: one event a line, thread by
// thread, with no times, paths or process ids, and with symbols for ids and addresses.
#ifndef TRACE_NORMALISE_H
#define TRACE_NORMALISE_H

#include "base/array.h"
#include "base/map.h"
#include "catalogue/payload.h"
#include "yaml/node.h"

struct normalise_options {
    uint64_t first_thread; // comes first if it has events; the others are ordered by their content
    // Payload fields, $version, $activity, $related, or $thread to merge threads.
    struct names ignore;
    struct names symbols; // more fields to write as value#N, so that only equality counts
    void (*rewrite_field)(struct nettrace_field *field); // changes how it is written; may be NULL
};

// Holds only the payloads and activities of its events, and makes their lines one at a time. Start
// with `{.options = ...}`. The events' types must outlive it.
struct normaliser {
    struct normalise_options options;
    size_t line_count;
    ARRAY_OF(struct thread_events) threads;
    struct map thread_indexes;
    struct line_writer *writer;
    size_t next_thread, next_entry;
    struct arena arena;
    bool failed;
};

// Events may come in any order.
void normaliser_add(struct normaliser *normaliser, const struct nettrace_event *event);
// Call it between adding and the first line. False if memory has run out.
bool normaliser_finish(struct normaliser *normaliser);
// Call it at most `line_count` times. Takes the normaliser as `void *` to suit struct line_source.
void normaliser_append_line(void *context, struct text *lines);
// In place of the two above. False if memory has run out.
bool normaliser_append_all(struct normaliser *normaliser, struct text *lines);
void normaliser_free(struct normaliser *normaliser);

#endif

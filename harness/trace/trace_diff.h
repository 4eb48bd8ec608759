// How two traces differ, once what varies from run to run is left out.
#ifndef TRACE_TRACE_DIFF_H
#define TRACE_TRACE_DIFF_H

#include "nettrace/summary.h"
#include "trace/normalise.h"

struct trace_difference {
    const char *kind;  // such as "appeared" or "count"; docs/traces.md lists them
    const char *event; // PROVIDER/NAME, or "" for the trace as a whole
    const char *message;
};

// A zeroed struct is empty.
struct trace_diff {
    ARRAY_OF(struct trace_difference) differences;
    struct text events; // the first events that differ, as normalised lines with their context
    struct arena arena;
};

struct trace_tally {
    uint64_t count;
    uint64_t undecodable; // payloads that do not decode
};

// What is kept of one trace. Start it zeroed, but for the normaliser's `ignore`.
struct trace_side {
    const struct nettrace_summary *summary;
    ARRAY_OF(struct trace_tally) tallies; // by type index
    struct normaliser normaliser;
};

void trace_side_add(struct trace_side *side, const struct nettrace_event *event);
void trace_side_free(struct trace_side *side);

bool trace_diff_make(struct trace_diff *diff, struct trace_side *before, struct trace_side *after,
                     size_t most_lines, struct error *error);
void trace_diff_free(struct trace_diff *diff);

#endif

// How two traces differ, once what varies from run to run is left out.
#ifndef TRACE_TRACE_DIFF_H
#define TRACE_TRACE_DIFF_H

#include "trace/normalise.h"
#include "trace/occurrences.h"

struct trace_difference {
    const char *kind;  // such as "appeared" or "count"; docs/traces.md lists them
    const char *event; // PROVIDER/NAME, or "" for the trace as a whole
    const char *message;
};

typedef ARRAY_OF(struct trace_difference) trace_differences;

// Start it zeroed, but for `is_schema_only`.
struct trace_diff {
    bool is_schema_only; // counts and values are left out
    trace_differences differences;
    trace_differences rare; // events that one trace lacks, perhaps by chance
    struct text events;     // the first events that differ, as normalised lines with their context
    bool has_too_many_events; // to compare one by one, and their hashes differ
    struct arena arena;
};

struct type_count {
    struct occurrences occurrences;
    uint64_t undecodable; // payloads that do not decode
};

// What is kept of one trace. The caller sets `summary`, `most_held` and the normaliser's `ignore`.
struct trace_side {
    const struct nettrace_summary *summary;
    size_t most_held; // bytes of events, past which none is held
    bool holds_no_events;
    struct trace_span span; // the caller adds every event, even if it is filtered out
    ARRAY_OF(struct type_count) type_counts; // by type index
    uint64_t count, digest;
    size_t held_size;
    struct normaliser normaliser;
    bool failed;
};

void trace_side_add(struct trace_side *side, const struct nettrace_event *event);
void trace_side_free(struct trace_side *side);

bool trace_diff_make(struct trace_diff *diff, struct trace_side *before, struct trace_side *after,
                     size_t most_lines, struct error *error);
// The part of that which compares event types and their counts. False when memory runs out.
bool trace_diff_types(struct trace_diff *diff, const struct trace_side *before,
                      const struct trace_side *after);
void trace_diff_free(struct trace_diff *diff);

#endif

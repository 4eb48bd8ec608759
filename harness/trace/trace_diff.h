// How two traces differ, once what varies from run to run is left out.
#ifndef TRACE_TRACE_DIFF_H
#define TRACE_TRACE_DIFF_H

#include "trace/normalise.h"
#include "trace/trace.h"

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

// `ignore` is as for golden traces.
bool trace_diff_make(struct trace_diff *diff, const struct nettrace_trace *before,
                     const struct nettrace_trace *after, struct names ignore, size_t most_lines,
                     struct error *error);
void trace_diff_free(struct trace_diff *diff);

#endif

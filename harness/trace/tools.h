// The work of the commands that read traces. Each prints on standard output, and may leave a
// message in `error` whatever its outcome.
#ifndef TRACE_TOOLS_H
#define TRACE_TOOLS_H

#include "trace/filter.h"
#include "trace/input.h"
#include "yaml/node.h"

struct trace_request {
    const char *const *paths; // two for a comparison, else one; "-" is standard input
    struct catalogue catalogue;
    struct names manifests; // that were laid over it
    bool as_json;
    size_t threads;                // the most to use
    struct nettrace_filter filter; // for dump and diff
    bool names_stacks;             // for dump
    bool as_written;               // for dump
    struct names ignore;           // for diff
    bool is_schema_only;           // for diff
    uint64_t most_lines;           // for diff
};

typedef enum trace_outcome trace_tool(struct trace_request *request, struct error *error);

trace_tool trace_run_stat, trace_run_dump, trace_run_check, trace_run_diff;

#endif

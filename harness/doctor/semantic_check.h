// `check --semantic`: the general and the semantic invariants of one trace, with the violations
// that are known defects of its runtime marked as such.
#ifndef DOCTOR_SEMANTIC_CHECK_H
#define DOCTOR_SEMANTIC_CHECK_H

#include "base/record.h"
#include "semantic/semantic.h"
#include "trace/tools.h"

// What the caller knows beyond the trace, which is asked for once the trace has ended.
struct semantic_notes {
    // Each entry becomes a line of the report, and a key of its JSON. False fails the verdict.
    bool (*add)(void *context, const struct nettrace_summary *summary, struct record *notes);
    void *context;
};

// Reads the source once, to its end, and prints the report. The source must block until it has
// bytes. `name` is for messages. The request's paths are not used. Known defects leave it clean.
// `notes` may be NULL.
enum trace_outcome semantic_check_source(struct nettrace_source source, const char *name,
                                         const struct semantic_options *options,
                                         const struct semantic_notes *notes,
                                         const struct trace_request *request, struct error *error);
// The same for the request's trace.
trace_tool trace_run_semantic_check;

#endif

// `check --semantic`: the general and the semantic invariants of one trace, with the violations
// that are known defects of its runtime marked as such.
#ifndef DOCTOR_SEMANTIC_CHECK_H
#define DOCTOR_SEMANTIC_CHECK_H

#include "semantic/semantic.h"
#include "trace/tools.h"

// Reads the source once, to its end, and prints the report. The source must block until it has
// bytes. `name` is for messages. The request's paths are not used. Known defects leave it clean.
enum trace_outcome semantic_check_source(struct nettrace_source source, const char *name,
                                         const struct semantic_options *options,
                                         const struct trace_request *request, struct error *error);
// The same for the request's trace.
trace_tool trace_run_semantic_check;

#endif

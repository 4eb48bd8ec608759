// The parts of `check` that `check --semantic` builds on. The trace has been read to its end.
#ifndef TRACE_CHECK_H
#define TRACE_CHECK_H

#include "trace/tools.h"

#include <jansson.h>

// Leaves a message only if the trace, or one of the manifests, is of no use.
enum trace_outcome trace_check_outcome(const struct trace_input *input,
                                       const struct names *manifests, struct error *error);
// NULL when memory runs out.
json_t *trace_check_json(const struct nettrace_summary *summary);
// A line for each general invariant, with its first violations.
void trace_check_describe(const struct nettrace_summary *summary, struct text *text);
// The last lines.
void trace_check_conclude(const struct trace_input *input, const char *verdict, struct text *text);

#endif

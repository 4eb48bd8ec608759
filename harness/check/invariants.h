// What every trace of every scenario must satisfy.
#ifndef CHECK_INVARIANTS_H
#define CHECK_INVARIANTS_H

#include "check/session_trace.h"
#include "semantic/semantic.h"

// `knows_filter` is false for a trace that the scenario's session did not record.
void invariants_judge(const struct session_trace *session_trace, bool knows_filter,
                      struct result *result);

void invariants_judge_semantic(const struct session_trace *session_trace, struct result *result);
// Adds a violation as a failure. `session` may be NULL.
void invariants_report_violation(const struct semantic_violation *violation,
                                 const struct session *session, struct result *result);

#endif

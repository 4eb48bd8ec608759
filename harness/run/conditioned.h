// The targets of a plan under conditions. Each such target is made once, and starts once to prove
// that its conditions took effect.
#ifndef RUN_CONDITIONED_H
#define RUN_CONDITIONED_H

#include "run/plan.h"

typedef ARRAY_OF(condition_set) condition_sets;

// Refuses a name in --condition that is no condition's, and then one in a known failure.
bool conditioned_check_names(const struct plan *plan, const struct run_options *options,
                             struct error *error);
// Appends each combination under which the options have the case run, once. The empty one is the
// plain run.
bool conditioned_choose(struct plan *plan, const struct run_options *options,
                        const struct scenario *scenario, const struct scenario_case *test_case,
                        condition_sets *sets, struct error *error);
// The fewest conditions that are known to give the job's result; empty for none.
const char *conditioned_name_to_rerun(const struct job *job);

// Moves each job that wants conditions to its target under them, or else finishes it as
// `unsupported` or as an `error`. With `allows_subset`, a job runs under those of its conditions
// that it can have, and is unsupported only if it can have none. The plain targets must be
// identified.
bool conditioned_assign(struct plan *plan, struct job *jobs, size_t count, bool allows_subset,
                        struct error *error);

// For a caller without jobs: `plain` under a combination, identified and ready for
// request_set_target. Its `error` says if it cannot be used, as when it cannot have one of them.
// The plan owns it. NULL after a failure.
struct planned_target *conditioned_target(struct plan *plan, struct planned_target *plain,
                                          condition_set set, struct error *error);
// After its hello line: fails a target under conditions unless that line shows their effect.
void conditioned_check_effect(struct planned_target *planned);
// Why the case cannot run under the condition with that index, or NULL. It lives in the plan.
const char *conditioned_why_unsupported(struct plan *plan, const struct scenario *scenario,
                                        const struct scenario_case *test_case, size_t index);

#endif

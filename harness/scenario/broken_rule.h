// Which of a scenario's rules a check or a step tests.
#ifndef SCENARIO_BROKEN_RULE_H
#define SCENARIO_BROKEN_RULE_H

#include "scenario/scenario.h"

// Refuses a `rule` that is not among the scenario's `rules`, and sets `default_rule`.
bool scenario_check_rule_keys(struct scenario *scenario, struct error *error);
// The `rule` of the check or step of that name, or else the default rule. NULL if there is
// neither, or if the case has no such check, as for a crash.
const char *scenario_broken_rule(const struct scenario *scenario,
                                 const struct scenario_case *test_case, const char *check);

#endif

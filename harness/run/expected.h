// Sets a result against the known failures.
#ifndef RUN_EXPECTED_H
#define RUN_EXPECTED_H

#include "result/document.h"
#include "scenario/suite.h"
#include "semantic/semantic.h"
#include "target/target.h"

// Refuses an entry that names a scenario, a case or a kind of failure that does not exist.
bool expected_check_entries(const struct target *target, const struct suite *suite,
                            struct error *error);
bool expected_entry_applies(const struct known_failure *entry, const struct target *target,
                            const char *scenario, const char *case_name);
bool expected_to_fail(const struct target *target, const char *scenario, const char *case_name);
// Whether the case has a known race that sometimes crashes the target.
bool expected_to_crash_at_times(const struct target *target, const char *scenario,
                                const char *case_name);
// Sets `known` in each failure that the entry covers, and returns whether any is new.
bool expected_cover(const struct known_failure *entry, struct result *result);
// The same with the target's entries that are for every scenario.
void expected_cover_for_target(const struct target *target, struct result *result);
// The same for the shipped target of that runtime, if there is one.
bool expected_cover_for_runtime(const struct definitions *definitions,
                                const struct semantic_runtime *runtime, struct result *result,
                                struct error *error);
// Sets `expected` and `stale`, and `known` in each failure that an entry covers.
void expected_apply(const struct target *target, const char *scenario,
                    const struct scenario_case *test_case, struct row *row);

#endif

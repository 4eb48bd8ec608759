// The one or two targets of a search: which features they allow, and running trials on them by the
// same path as any scenario.
#ifndef EXPLORE_TARGETS_H
#define EXPLORE_TARGETS_H

#include "explore/trial.h"
#include "run/plan.h"
#include "run/pool.h"

struct target_pair {
    struct planned_target *items[2];
    size_t count;
};

struct explore_targets {
    struct plan plan; // the shipped suite, and the targets
    struct explore_data data;
    struct features allowed, unsupported;
    struct record left_out; // the features and workloads that known failures exclude
    struct target_pair pairs[MOST_SEARCH_CONDITIONS]; // under each of the data's conditions
    struct record unused_conditions;
    size_t width;
    uint64_t runs, runs_without_verdict;
    struct error last_error_cause; // why the last of those had none
};

// Starts from a zeroed struct; close it even after a failure.
bool targets_open(struct explore_targets *targets, const struct run_options *options,
                  const struct explore_selection *selection, struct error *error);
void targets_close(struct explore_targets *targets);

bool targets_run(struct explore_targets *targets, struct trial *trials, size_t count,
                 struct error *error);
// The scenario's `requires` line, if it needs any capability.
void targets_append_requirements(const struct explore_targets *targets,
                                 const struct generated *generated, struct text *text);
// Whether known failures of that name cover all that failed in the trial, as they would in `run`.
bool targets_know_finding(const struct explore_targets *targets, const char *name,
                          const struct trial *trial);

// conditions.c. `names` are as --condition takes them.
bool targets_choose_conditions(struct explore_targets *targets, const string_array *names,
                               struct error *error);
bool targets_fit_condition(struct explore_targets *targets, size_t condition,
                           const struct scenario *scenario, const struct scenario_case *test_case);
bool targets_condition_is_among(const struct explore_targets *targets, size_t condition,
                                const struct node *names);

#endif

// The one or two targets of a search: which features they allow, and running trials on them by the
// same path as any scenario.
#ifndef EXPLORE_TARGETS_H
#define EXPLORE_TARGETS_H

#include "explore/trial.h"
#include "run/plan.h"
#include "run/pool.h"

struct explore_targets {
    struct plan plan; // the shipped suite, and the targets
    struct explore_data data;
    struct features allowed;
    struct text left_out; // the features and workloads that known failures exclude
    struct pool *pool;
    size_t width;
    uint64_t runs, runs_without_verdict;
    struct error last_error_cause; // why the last of those had none
};

// Starts from a zeroed struct; close it even after a failure.
bool targets_open(struct explore_targets *targets, const struct run_options *options,
                  const string_array *workloads, struct error *error);
void targets_close(struct explore_targets *targets);

bool targets_run(struct explore_targets *targets, struct trial *trials, size_t count,
                 struct error *error);
// The scenario's `requires` line, if it needs any capability.
void targets_append_requirements(const struct explore_targets *targets,
                                 const struct generated *generated, struct text *text);
// Whether known failures of that name cover all that failed in the trial, as they would in `run`.
bool targets_know_finding(const struct explore_targets *targets, const char *name,
                          const struct trial *trial);

#endif

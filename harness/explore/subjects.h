// The targets under exploration: what they can be asked for, and running trials on them by the
// same path as any scenario.
#ifndef EXPLORE_SUBJECTS_H
#define EXPLORE_SUBJECTS_H

#include "explore/trial.h"
#include "run/plan.h"
#include "run/pool.h"

struct subjects {
    struct plan plan; // the shipped suite, and one or two targets
    struct features allowed;
    struct pool *pool;
    size_t width;
    uint64_t runs, runs_without_verdict;
    struct error last_error_cause; // why the last of those had none
};

// Starts from a zeroed struct; close it even after a failure.
bool subjects_open(struct subjects *subjects, const struct run_options *options,
                   struct error *error);
void subjects_close(struct subjects *subjects);

// With two targets, a symptom is what only one of them shows.
bool subjects_run(struct subjects *subjects, struct trial *trials, size_t count,
                  struct error *error);
// The scenario's `requires` line, if its features need any capability.
void subjects_append_requirements(const struct subjects *subjects, const struct features *used,
                                  struct text *text);
// Whether the known failures name a finding.
bool subjects_know_finding(const struct subjects *subjects, const char *name);

#endif

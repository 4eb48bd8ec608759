// A trial is one generated scenario, and what went wrong when it ran.
#ifndef EXPLORE_TRIAL_H
#define EXPLORE_TRIAL_H

#include "explore/model.h"

enum {
    MOST_FAILURES = 8,
    FAILURE_NAME_SIZE = 64,
};

struct trial_failure {
    char name[FAILURE_NAME_SIZE]; // an assertion's, or that of a check which every scenario has
    const struct assertion *assertion; // NULL for the latter
    size_t target;                     // the one that failed
    bool is_shared;                    // the other of two targets failed in the same way
    bool lacks_events;                 // a check found none of those that it is about
    bool is_fatal;                     // a crash or a hang
    char expected[240], actual[240];
    char output[2000]; // of a fatal one, since a rare crash may never show it again
};

struct trial {
    struct model_input input;
    uint64_t index; // among the seed's scenarios

    struct generated generated;
    const char *results[2]; // of each target, for result_parse; in the arena of `generated`
    struct trial_failure failures[MOST_FAILURES];
    size_t failure_count;
    bool has_verdict;
};

// Tests put functions of their own in place of the targets.
struct trial_runner {
    // Fills in the failures of trials that are prepared.
    bool (*run)(void *context, struct trial *trials, size_t count, struct error *error);
    bool (*has_time)(void *context);
    void *context;
    size_t width;  // how many run at once
    bool compares; // there are two targets, and only a difference is of interest
};

// Generates the scenario again, and forgets the failures.
bool trial_prepare(struct trial *trial, struct error *error);
// Prepares each, and runs them all.
bool trials_run(const struct trial_runner *runner, struct trial *trials, size_t count,
                struct error *error);
// The same input, not yet prepared.
struct trial trial_copy(const struct trial *trial);
// The trial's failure of the same name, on any target, or NULL.
const struct trial_failure *trial_find_failure(const struct trial *trial,
                                               const struct trial_failure *like);
// Whether the trial has the failure on the same target, and on no other.
bool trial_shows(const struct trial *trial, const struct trial_failure *failure);
// Frees an array from calloc, which may be NULL, with its trials.
void trials_free(struct trial *trials, size_t count);

#endif

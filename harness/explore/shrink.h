// Makes a failing scenario as small as it can be while it shows the same failure.
#ifndef EXPLORE_SHRINK_H
#define EXPLORE_SHRINK_H

#include "explore/trial.h"

// Replaces the trial by smaller ones, each of which failed. A candidate gets `tries` runs to fail.
// `is_complete` is false if the time ran out first.
bool shrink(const struct trial_runner *runner, struct trial *trial,
            const struct trial_failure *failure, size_t tries, bool *is_complete,
            struct error *error);

#endif

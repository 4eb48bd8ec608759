// Makes a failing program as small as it can be while it shows the same symptom.
#ifndef EXPLORE_SHRINK_H
#define EXPLORE_SHRINK_H

#include "explore/trial.h"

// How often the trial's program shows the symptom in `runs` runs.
bool shrink_count_failures(const struct laboratory *laboratory, const struct trial *trial,
                           const char *symptom, size_t runs, size_t *failures, struct error *error);
// Replaces the trial by smaller ones, each of which failed. A candidate gets `tries` runs to fail.
// `is_complete` is false if the laboratory's time ran out first.
bool shrink(const struct laboratory *laboratory, struct trial *trial, const char *symptom,
            size_t tries, bool *is_complete, struct error *error);

#endif

// Makes a failing program as small as it can be while it shows the same symptom.
#ifndef EXPLORE_SHRINK_H
#define EXPLORE_SHRINK_H

#include "explore/trial.h"

// Replaces the trial by smaller ones, each of which failed. A candidate gets `tries` runs to fail.
// `is_complete` is false if the laboratory's time ran out first.
bool shrink(const struct laboratory *laboratory, struct trial *trial, const struct symptom *symptom,
            size_t tries, bool *is_complete, struct error *error);

#endif

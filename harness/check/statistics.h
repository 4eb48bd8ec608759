// Tells a real difference from chance, for the checks that judge a share or a timing.
#ifndef CHECK_STATISTICS_H
#define CHECK_STATISTICS_H

#include <stddef.h>

// A check fails on statistical evidence only if a sound runtime would give it less often than this.
#define STATISTICS_FALSE_ALARM 1e-6

// The chance of at least `successes` in `trials`, each of which succeeds with `chance`.
double statistics_binomial_tail(size_t successes, size_t trials, double chance);

#endif

#include "drive/growth.h"

#include <stdlib.h>
#include <string.h>

enum {
    // One is too few: what start-up left behind may be freed in it, and hide a leak.
    ENOUGH_FLAT_BATCHES = 2
};

void growth_note(struct growth *growth, double value)
{
    if (growth_is_decided(growth))
        return;
    if (growth->measurements > 0) {
        growth->changes[growth->measurements - 1] = value - growth->last;
        growth->flat_batches += value - growth->last < growth->least;
    }
    growth->measurements++;
    growth->last = value;
}

bool growth_is_decided(const struct growth *growth)
{
    return growth->flat_batches == ENOUGH_FLAT_BATCHES ||
           growth->measurements > GROWTH_MOST_BATCHES;
}

bool growth_is_leak(const struct growth *growth)
{
    return growth_is_decided(growth) && growth->flat_batches < ENOUGH_FLAT_BATCHES;
}

static int compare_changes(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

double growth_per_batch(const struct growth *growth)
{
    double sorted[GROWTH_MOST_BATCHES];
    if (growth->measurements < 2)
        return 0;
    memcpy(sorted, growth->changes, sizeof sorted);
    qsort(sorted, growth->measurements - 1, sizeof *sorted, compare_changes);
    return sorted[(growth->measurements - 1) / 2];
}

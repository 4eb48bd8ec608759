#include "drive/growth.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    // What start-up left behind may be freed in one, and what is in flight may end in another.
    STEADY_SPANS = 5
};

// The change over one span. The latest is number 0.
static double change(const struct growth *growth, size_t span, size_t number)
{
    const double *end = &growth->values[growth->count - 1 - number * span];
    return *end - *(end - span);
}

static size_t count_rises(const struct growth *growth, size_t span, size_t spans, double least)
{
    size_t rises = 0;
    for (size_t i = 0; i < spans; i++)
        rises += change(growth, span, i) >= least;
    return rises;
}

static int compare_changes(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static double median_per_batch(const struct growth *growth, size_t span)
{
    double changes[GROWTH_SPANS];
    for (size_t i = 0; i < GROWTH_SPANS; i++)
        changes[i] = change(growth, span, i);
    qsort(changes, GROWTH_SPANS, sizeof *changes, compare_changes);
    return changes[GROWTH_SPANS / 2] / (double)span;
}

static void judge(struct growth *growth, size_t span)
{
    size_t spans = (growth->count - 1) / span;
    double least = growth->least_per_batch * (double)span;
    if (spans >= STEADY_SPANS && count_rises(growth, span, STEADY_SPANS, least) == 0)
        growth->verdict = GROWTH_STOPS;
    // Trying at every batch would give chance too many tries.
    if (growth->count - 1 != GROWTH_SPANS * span)
        return;
    least = fmax(least, growth->least_per_span);
    if (count_rises(growth, span, GROWTH_SPANS, least) >= GROWTH_SPANS - 1) {
        growth->verdict = GROWTH_LEAKS;
        growth->per_batch = median_per_batch(growth, span);
    }
}

void growth_note(struct growth *growth, double value)
{
    if (growth->verdict != GROWTH_UNDECIDED)
        return;
    growth->values[growth->count++] = value;
    for (size_t span = 1; span <= GROWTH_LONGEST_SPAN && !growth->verdict; span *= 2)
        judge(growth, span);
    if (growth->verdict == GROWTH_UNDECIDED && growth->count > GROWTH_MOST_BATCHES)
        growth->verdict = GROWTH_STOPS;
}

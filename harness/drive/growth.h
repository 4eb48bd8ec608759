// Decides whether a resource stops growing, from measurements between equal batches of rounds.
//
// A cache, a pool or a thread that is slow to end grows in some batches. A leak grows in nearly
// all of them, however slowly the machine runs.
#ifndef DRIVE_GROWTH_H
#define DRIVE_GROWTH_H

#include <stdbool.h>
#include <stddef.h>

enum {
    GROWTH_MOST_BATCHES = 10
};

// Starts zeroed, but for `least`.
struct growth {
    double least; // that counts as growth in one batch
    size_t measurements;
    double last;
    double changes[GROWTH_MOST_BATCHES];
    size_t flat_batches;
};

void growth_note(struct growth *growth, double value);
// Whether further measurements cannot change the verdict.
bool growth_is_decided(const struct growth *growth);
bool growth_is_leak(const struct growth *growth);
// The median change in a batch.
double growth_per_batch(const struct growth *growth);

#endif

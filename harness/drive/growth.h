// Decides whether a resource stops growing, from measurements between equal batches of rounds.
//
// A cache, a pool or a thread that is slow to end grows in some batches. A leak grows in nearly
// all of them, however slowly the machine runs. While what comes and goes hides which of the two
// it is, measuring goes on, and spans of 2, 4 and 8 batches are judged as single batches are.
#ifndef DRIVE_GROWTH_H
#define DRIVE_GROWTH_H

#include <stddef.h>

enum {
    GROWTH_SPANS = 10, // that show a leak
    GROWTH_LONGEST_SPAN = 8,
    GROWTH_MOST_BATCHES = GROWTH_SPANS * GROWTH_LONGEST_SPAN,
};

enum growth_verdict {
    GROWTH_UNDECIDED,
    GROWTH_STOPS,
    GROWTH_LEAKS
};

// Starts zeroed, but for the first two, which a leak must both reach.
struct growth {
    double least_per_batch, least_per_span;
    double values[GROWTH_MOST_BATCHES + 1];
    size_t count;
    enum growth_verdict verdict;
    double per_batch; // the median of a leak, and otherwise 0
};

// Does nothing once there is a verdict.
void growth_note(struct growth *growth, double value);

#endif

// Weighs the series of one topic together. docs/backports.md gives the rules in words.
#ifndef BEHAVIOUR_TOPIC_H
#define BEHAVIOUR_TOPIC_H

#include "behaviour/series.h"

// From the weakest finding to the strongest.
enum topic_state {
    TOPIC_UNCHANGED,
    TOPIC_IDENTITY,
    TOPIC_UNCONFIRMED,
    TOPIC_CONFIRMED,
};

// A series that shows the difference.
struct witness {
    const struct series *series;
    const struct history_case *owner;
    struct difference difference;
    uint32_t runs; // on the side that has more
};

// Start with a zeroed struct, which may serve for one topic after another. Free the items.
struct weighing {
    enum topic_state state;
    bool is_part_of_fix;
    ARRAY_OF(struct witness) witnesses; // the best first
    size_t same, noisy;                 // series
    size_t equal;                       // of the same, those whose numbers are all but equal
    size_t steady;                      // of those that are not noisy, how many have been run again
};

void topic_weigh(struct run_history *history, const struct topic *topic, struct weighing *weighing);
// Of ASPECT_STEP: the number of low bits that are zero in every value on that side.
unsigned topic_least_step(const struct topic *topic, enum side side);

#endif

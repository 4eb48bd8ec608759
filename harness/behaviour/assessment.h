// Decides whether a group of series shows a change. docs/backports.md gives the rules in words.
#ifndef BEHAVIOUR_ASSESSMENT_H
#define BEHAVIOUR_ASSESSMENT_H

#include "behaviour/series.h"

// From the weakest finding to the strongest.
enum group_state {
    GROUP_UNCHANGED,
    GROUP_IDENTITY,
    GROUP_UNCONFIRMED,
    GROUP_CONFIRMED,
};

// A series that shows the difference.
struct series_diff {
    const struct series *series;
    const struct history_case *test_case;
    struct difference difference;
    uint32_t runs; // on the side that has more
};

// Start with a zeroed struct, which may serve for one group after another. Free the items.
struct assessment {
    enum group_state state;
    bool is_part_of_fix;
    ARRAY_OF(struct series_diff) diffs; // the best first
    size_t same, noisy, identifying;    // series
    size_t equal;                       // of the same, those that are nearly equal
    size_t steady;                      // of those that are not noisy, how many have been run again
};

void group_assess(struct run_history *history, const struct series_group *group,
                  struct assessment *assessment);
// Of ASPECT_ALIGNMENT: the number of low bits that are zero in every value on that side.
unsigned group_alignment(const struct series_group *group, enum side side);

#endif

// Whether the two builds differ in one series, and how likely that is to be chance.
#ifndef BEHAVIOUR_SERIES_H
#define BEHAVIOUR_SERIES_H

#include "behaviour/history.h"

// Two addresses of one process, or two sizes of one thing, are closer than this.
#define LARGE_RATIO 1.6

enum series_state {
    SERIES_NO_DATA, // it says nothing, as when one side lacks the event
    SERIES_SAME,
    SERIES_NOISY,    // it varies between runs of one build
    SERIES_DIFFERS,  // in every run so far
    SERIES_IDENTITY, // it differs, but only as any two builds do
};

struct difference {
    enum series_state state;
    double chance;    // the probability that equal builds would differ like this
    double log_ratio; // of the new number to the old
    bool is_gain;     // the new build has more, or has what the old one lacks
    // What tells the sides apart: a text that this side always has and the other never, or NULL.
    const char *unique_items[SIDE_COUNT];
};

struct difference series_compare(const struct run_history *history, enum aspect aspect,
                                 const struct series *series);
// How many runs could have shown it on that side.
uint32_t series_runs(enum aspect aspect, const struct series *series, enum side side);
void series_describe(struct text *out, enum aspect aspect, const struct series *series,
                     enum side side);

// The probability that `hits` samples, drawn from `these` plus `others`, are all among `these`.
double chance_of_one_side(size_t hits, size_t these, size_t others);
bool aspect_is_schema(enum aspect aspect);

#endif

// What a search has run, and what it has not, so that a user can tell how much "0 findings" means.
#ifndef EXPLORE_EXERCISED_H
#define EXPLORE_EXERCISED_H

#include "explore/targets.h"

struct exercised {
    uint64_t model_scenarios;
    struct features features;
    uint64_t conditions[MOST_SEARCH_CONDITIONS];
    struct matrix_counts {
        uint64_t scenarios;
        bool has_pair[MOST_VALUES * MOST_VALUES];
    } matrices[MOST_MATRICES];
};

void exercised_note(struct exercised *exercised, const struct trial *trial);
void exercised_print(const struct exercised *exercised, const struct explore_targets *targets);

#endif

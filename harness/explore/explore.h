// `epconform explore`: a search on real targets, with its clock, its progress and its files.
#ifndef EXPLORE_EXPLORE_H
#define EXPLORE_EXPLORE_H

#include "explore/data.h"
#include "run/run.h"

struct explore_options {
    struct run_options run; // the targets, their settings and known failures, and `out_folder`
    struct explore_selection selection;
    uint64_t seed;
    uint64_t seconds;
    uint64_t most_scenarios, most_findings;
};

struct explore_summary {
    uint64_t findings;
    bool has_verdict; // it was not interrupted, and most scenarios could be judged
};

// Prints each finding as it is written, and then the totals.
bool explore(const struct explore_options *options, struct explore_summary *summary,
             struct error *error);

#endif

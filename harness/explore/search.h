// The search: runs a seed's scenarios in turn, and confirms, shrinks and reports what fails.
#ifndef EXPLORE_SEARCH_H
#define EXPLORE_SEARCH_H

#include "explore/exercised.h"
#include "explore/findings.h"

struct run_counts {
    size_t runs, failures;
    size_t elsewhere; // runs in which the other of two targets had the failure
};

// A finding, with the scenario that shows it.
struct reported_finding {
    const struct finding *finding;
    const struct trial *trial;
    struct run_counts counts;
    bool is_confirmed, is_smallest;
};

struct search {
    struct trial_runner runner;
    const struct explore_data *data;
    struct features allowed;
    uint64_t seed;
    uint64_t most_scenarios;
    // Whether to go on to further scenarios. These get the runner's context.
    bool (*wants_more)(void *context);
    bool (*is_known)(void *context, const char *finding, const struct trial *trial);
    bool (*report)(void *context, const struct reported_finding *shown, struct error *error);

    uint64_t scenarios; // that have been run
    uint64_t repeats;   // failures that an earlier finding explains
    uint64_t unconfirmed, known;
    uint64_t unfinished; // failures that the search ended too soon to confirm
    struct exercised exercised;
    finding_array findings; // the caller frees it
};

bool search_run(struct search *search, struct error *error);

#endif

// The search: runs a seed's programs in turn, and confirms, shrinks and reports what fails.
#ifndef EXPLORE_SEARCH_H
#define EXPLORE_SEARCH_H

#include "explore/findings.h"

struct tally {
    size_t runs, failures;
    size_t elsewhere; // runs in which the other of two targets had the symptom
};

// A finding, with the scenario that shows it.
struct shown_finding {
    const struct finding *finding;
    const struct trial *trial;
    struct tally tally;
    bool is_confirmed, is_smallest;
};

struct search {
    struct laboratory laboratory;
    struct features allowed;
    uint64_t seed;
    uint64_t most_programs;
    // Whether to go on to further programs. These get the laboratory's context.
    bool (*wants_more)(void *context);
    bool (*report)(void *context, const struct shown_finding *shown, struct error *error);

    uint64_t programs; // that have been run
    uint64_t repeats;  // failures that an earlier finding accounts for
    uint64_t unconfirmed;
    finding_array findings; // the caller frees it
};

bool search_run(struct search *search, struct error *error);

#endif

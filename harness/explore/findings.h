// The defects found so far, and whether another failure has the same cause.
#ifndef EXPLORE_FINDINGS_H
#define EXPLORE_FINDINGS_H

#include "explore/trial.h"

struct finding {
    char name[4 * FAILURE_NAME_SIZE];
    struct trial_failure failure;
    struct features used; // by its smallest scenario
    bool is_known;        // a known failure covers it
};

typedef ARRAY_OF(struct finding) finding_array;

// An earlier finding that may account for the failure in a scenario with these features, or NULL.
const struct finding *findings_explain(const finding_array *findings,
                                       const struct trial_failure *failure,
                                       const struct features *used);
// For a shrunk scenario, whose features are all needed: also a finding with another failure that
// arises in the same circumstances. Never a known one, because this is only a guess at the cause.
const struct finding *findings_match(const finding_array *findings,
                                     const struct trial_failure *failure,
                                     const struct features *used);
bool findings_have_name(const finding_array *findings, const char *name, bool is_known);
// The feature without which the finding cannot arise, or MOST_FEATURES if the failure alone is all
// that identifies it.
size_t finding_trigger(const struct finding *finding);
// Named after its failure and its trigger or cell, so that another search gives it the same name.
struct finding finding_make(const finding_array *findings, const struct explore_data *data,
                            const struct trial_failure *failure, const struct trial *trial);

#endif

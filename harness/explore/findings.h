// The defects found so far, and whether another failure has the same cause.
#ifndef EXPLORE_FINDINGS_H
#define EXPLORE_FINDINGS_H

#include "explore/trial.h"

struct finding {
    char name[2 * SYMPTOM_NAME_SIZE];
    struct symptom symptom;
    struct features used; // by its smallest scenario
};

typedef ARRAY_OF(struct finding) finding_array;

// An earlier finding that may account for the symptom in a scenario with these features, or NULL.
const struct finding *findings_explain(const finding_array *findings, const struct symptom *symptom,
                                       const struct features *used);
// For a shrunk scenario, whose features are all needed: also a finding with another symptom that
// arises under just the same conditions.
const struct finding *findings_match(const finding_array *findings, const struct symptom *symptom,
                                     const struct features *used);
// The feature without which the finding cannot arise, or FEATURE_COUNT if the symptom alone is all
// that marks it.
enum feature finding_trigger(const struct finding *finding);
// Named after its symptom and its trigger, so that another search gives it the same name.
struct finding finding_make(const finding_array *findings, const struct symptom *symptom,
                            const struct features *used);

#endif

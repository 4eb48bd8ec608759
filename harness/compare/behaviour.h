// Finds the changes in behaviour between the runs of a comparison.
#ifndef COMPARE_BEHAVIOUR_H
#define COMPARE_BEHAVIOUR_H

#include "behaviour/accepted.h"
#include "compare/compare.h"
#include "run/plan.h"

// Its owner frees `accepted`.
struct change_search {
    bool is_schema_only;
    struct names focus;  // as in struct run_history
    bool may_lack_focus; // otherwise a glob that matches nothing is refused
    struct accepted_changes accepted;
    // Of the new document, and of the old if that is the same. NULL if nothing can be run again.
    struct plan *plan;
    const struct run_options *options;
};

// Fills `changes` and `changes_json`. It fails if it is interrupted.
bool comparison_find_changes(struct comparison *comparison, struct change_search *search,
                             struct error *error);

#endif

// Groups a target's failures by likely cause, so that a porter knows what to fix first.
//
// A candidate is something that failing cases have in common: a general check that they all fail, a
// thing that they use and no passing case does, or just their scenario. The candidate that accounts
// for the most failures is taken first, then the best for those that are left, and so on.
// Failures that break only observed rules count for less than any other.
#ifndef REPORT_CAUSES_H
#define REPORT_CAUSES_H

#include "result/document.h"

enum {
    MOST_CAUSES = 9
};

// If two causes explain the same number of failures, the earlier kind is preferred.
enum cause_kind {
    CAUSE_VERB, // the agent lacks a verb; this is certain, so the case has no other candidate
    CAUSE_SCENARIO,
    CAUSE_CHECK,
    CAUSE_USE, // a feature that the case uses, such as a knob or an IPC command
};

struct cause {
    enum cause_kind kind;
    const char *name;
    size_t case_count;
    size_t required_count;      // those of them that break more than observed rules
    const struct row *simplest; // the case that uses the fewest features
};

struct causes {
    struct cause items[MOST_CAUSES];
    size_t count;
    size_t cases_left;
    size_t cases_upstream; // not among the others; see upstream.h
};

// Looks at the target's own unexpected failures, or at its own known ones if there are no others.
// False when memory runs out.
bool causes_find(struct causes *causes, const struct document *document,
                 const struct document_target *target);

#endif

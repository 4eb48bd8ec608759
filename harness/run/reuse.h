// Takes the results of cases from stored runs, in place of running them.
#ifndef RUN_REUSE_H
#define RUN_REUSE_H

#include "run/plan.h"

// `present` lists the plan's targets, in its order, and gains its scenarios. The rows that are
// taken borrow from `stored`, which must outlive them. Fails if that has none of the targets.
bool reuse_results(struct plan *plan, struct document *present, struct document *stored,
                   struct error *error);

#endif

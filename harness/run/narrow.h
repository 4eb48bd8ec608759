// Finds the condition that makes a case fail.
#ifndef RUN_NARROW_H
#define RUN_NARROW_H

#include "run/plan.h"

// Sets `caused_by` in each job that failed unexpectedly under conditions, from further runs of it.
bool narrow_failures(struct plan *plan, const struct run_options *options, struct error *error);

#endif

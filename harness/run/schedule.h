// Runs a plan's jobs: most of them in parallel, then the timing cases with the cores to themselves.
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "run/plan.h"

// Leaves each job that finished with its result. After an interrupt, some are not done.
bool schedule_jobs(struct plan *plan, const struct run_options *options, struct error *error);

#endif

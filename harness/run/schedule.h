// Runs a plan's jobs: most of them in parallel, then the timing cases with the cores to themselves.
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "run/plan.h"

// Leaves each job that finished with its result. After an interrupt, some are not done.
bool schedule_jobs(struct plan *plan, const struct run_options *options, struct error *error);
// Runs other jobs than the plan's own, on its targets, for their results alone.
bool schedule_more_jobs(const struct plan *plan, job_array *jobs, const struct run_options *options,
                        struct error *error);

// Runs jobs that are done once more, only to observe them: their results stay as they are.
struct observer {
    const size_t *jobs; // indexes in the plan, in the order in which to start them
    size_t job_count;
    // `place` is the job's among those. An attempt that showed nothing is left out.
    void (*note)(void *context, size_t place, const char *observation);
    void *context;
};

bool schedule_observe(struct plan *plan, const struct run_options *options,
                      const struct observer *observer, struct error *error);

#endif

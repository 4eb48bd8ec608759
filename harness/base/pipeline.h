// Does a stream of jobs on several threads, with the same results as on one. Each job is taken from
// the input, worked on, and finished. Threads start only once a few jobs have shown that the input
// is not small.
//
// A cache line can take 200 ns to move between cores, so a job belongs to one thread for good, and
// is worked on and finished there.
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    // Taking and finishing are serial, so more would gain nothing.
    PIPELINE_MOST_THREADS = 8
};

struct pipeline {
    size_t threads;      // the most, with the caller's; 0 is 1
    bool caller_takes;   // for a `take` with much state: only the caller's thread calls it
    size_t job_size;     // a job starts zeroed, and is used again as it was left
    size_t scratch_size; // the same, for what the jobs of one thread share
    void *context;
    // One call at a time. False, with no job made, at the end of the input.
    bool (*take)(void *context, void *job);
    // Any number at a time.
    void (*work)(void *context, void *job, void *scratch);
    // One call at a time, in the order taken, perhaps during a `take`. False drops all later jobs.
    bool (*finish)(void *context, void *job, void *scratch);
    // These free what each holds, after the other threads have ended.
    void (*release_job)(void *job);
    void (*release_scratch)(void *scratch);
};

// False, with nothing done, when memory runs out. A thread that cannot start is done without.
bool pipeline_run(const struct pipeline *pipeline);

#endif

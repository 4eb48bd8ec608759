// Does a stream of jobs on several threads, with the same results as on one. Each job is taken from
// the input, worked on, and finished. Every thread does all three, so a job's data stays in the
// cache of one core. Threads start only once a few jobs have shown that the input is not small.
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    // Taking and finishing are serial, so more would gain nothing.
    PIPELINE_MOST_THREADS = 8
};

struct pipeline {
    size_t threads;  // the most, with the caller's; 0 is 1
    size_t job_size; // a job starts zeroed, and is used again as it was left
    void *context;
    // One call at a time. False, with no job made, at the end of the input.
    bool (*take)(void *context, void *job);
    // Any number at a time.
    void (*work)(void *context, void *job);
    // One call at a time, in the order taken, perhaps during a `take`. False drops all later jobs.
    bool (*finish)(void *context, void *job);
    // Frees what a job holds, after the other threads have ended.
    void (*release)(void *job);
};

// False, with nothing done, when memory runs out. A thread that cannot start is done without.
bool pipeline_run(const struct pipeline *pipeline);

#endif

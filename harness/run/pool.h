// Runs numbered tasks in worker processes, several at a time.
#ifndef RUN_POOL_H
#define RUN_POOL_H

#include "base/error.h"

#include <jansson.h>

enum pool_sequel {
    POOL_NEXT,
    POOL_AGAIN, // the same task once more
    POOL_STOP,  // as after an interrupt
};

struct pool_tasks {
    size_t count;
    // Runs in the worker, and returns a new object.
    json_t *(*work)(void *context, size_t task);
    // Runs in the harness, and takes over the result.
    enum pool_sequel (*finish)(void *context, size_t task, json_t *result, double seconds);
    void *context;
};

// After an interrupt it ends the workers, drops their results and returns true.
bool pool_run(const struct pool_tasks *tasks, size_t width, struct error *error);

#endif

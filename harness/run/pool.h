// Runs numbered tasks in worker processes, several at a time.
#ifndef RUN_POOL_H
#define RUN_POOL_H

#include "base/text.h"

enum pool_sequel {
    POOL_NEXT,
    POOL_AGAIN, // the same task once more
    POOL_STOP,  // as after an interrupt
};

struct pool_tasks {
    const char *service; // a row of the table in cli/main.c
    size_t count;
    // False when memory runs out.
    bool (*request)(void *context, size_t task, struct text *request);
    // If the worker died, there is a `failure` in place of the reply.
    enum pool_sequel (*finish)(void *context, size_t task, const char *reply, const char *failure,
                               double seconds);
    void *context;
};

// After an interrupt it ends the workers, drops their replies and returns true.
bool pool_run(const struct pool_tasks *tasks, size_t width, struct error *error);

#endif

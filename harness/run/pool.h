// Runs numbered tasks in worker processes, several at a time.
#ifndef RUN_POOL_H
#define RUN_POOL_H

#include "base/text.h"

enum pool_action {
    POOL_NEXT,
    POOL_AGAIN, // the same task once more
    POOL_STOP,  // as after an interrupt
};

struct pool_tasks {
    const char *service; // cli/main.c starts it by this name
    size_t count;
    // False when memory runs out.
    bool (*request)(void *context, size_t task, struct text *request);
    // If the worker died, there is a `failure` in place of the reply.
    enum pool_action (*finish)(void *context, size_t task, const char *reply, const char *failure,
                               double seconds);
    void *context;
};

// A pool keeps its workers, which are all of one service, from one round of tasks to the next.
struct pool *pool_open(struct error *error);
// After a stop or an interrupt it ends the workers that are busy, drops their replies and returns
// true.
bool pool_work(struct pool *pool, const struct pool_tasks *tasks, size_t worker_count,
               struct error *error);
// Takes NULL too.
void pool_close(struct pool *pool);

#endif

// The keys `threads` and `depth`, which many verbs share.
#ifndef HOST_WORK_H
#define HOST_WORK_H

#include "host/agent/request.h"

enum {
    WORK_MAX_THREADS = 256,
    WORK_MAX_DEPTH = 2000,
};

typedef struct {
    void (*run)(void *context, uint32_t thread_index);
    void *context;
    uint32_t threads;
    uint32_t depth;
} work;

uint32_t work_read_threads(request *self);
uint32_t work_read_depth(request *self);

// Does the work on the calling thread, or on all its new threads at once, and waits for it. If a
// thread cannot start, nothing is done and the request is refused.
bool work_run(request *self, const work *job);

// The two halves of work_run, for work that outlasts its request. work_start returns NULL, and
// refuses the request, on failure. work_join frees the group.
typedef struct work_group work_group;
work_group *work_start(request *self, const work *job);
void work_join(work_group *group);

#endif

#include "host/agent/work.h"

#include "host/vm/managed.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    managed_thread thread;
    work_group *group;
} worker;

struct work_group {
    work job;
    uint32_t started;
    managed_counter arrived;
    managed_counter released;
    worker workers[];
};

static managed_type thread_type = CODE_CLASS(&code_core_library, "System.Threading.Thread");
static managed_method start_method = CODE_METHOD(&thread_type, "StartCallback", "void  ()");
static managed_method descend_method =
    CODE_METHOD(&code_workloads, "Descend", "void  (int32,class System.Action)");

uint32_t work_read_threads(request *self)
{
    return request_number(self, "threads", 0, 0, WORK_MAX_THREADS);
}

uint32_t work_read_depth(request *self)
{
    return request_number(self, "depth", 0, 0, WORK_MAX_DEPTH);
}

static void descend(const work *job, uint32_t depth, uint32_t thread_index)
{
    if (depth == 0) {
        job->run(job->context, thread_index);
        return;
    }
    MANAGED_CALL(&descend_method);
    descend(job, depth - 1, thread_index);
}

static void run_worker(void *context)
{
    worker *self = context;
    work_group *group = self->group;
    MANAGED_CALL(&start_method);
    managed_counter_add(&group->arrived, 1);
    managed_counter_wait(&group->released, 1);
    if (group->started == group->job.threads)
        descend(&group->job, group->job.depth, (uint32_t)(self - group->workers));
}

work_group *work_start(request *self, const work *job)
{
    work_group *group = calloc(1, sizeof *group + job->threads * sizeof(worker));
    if (!group) {
        request_error(self, "out of memory");
        return NULL;
    }
    group->job = *job;
    int error = 0;
    while (group->started < job->threads && !error) {
        worker *next = &group->workers[group->started];
        next->group = group;
        error = managed_start(&next->thread, "Worker", run_worker, next);
        group->started += !error;
    }
    managed_counter_wait(&group->arrived, group->started);
    managed_counter_add(&group->released, 1);
    if (!error)
        return group;
    work_join(group);
    request_error(self, "cannot start a thread: %s", strerror(error));
    return NULL;
}

void work_join(work_group *group)
{
    for (uint32_t i = 0; i < group->started; i++)
        managed_join(&group->workers[i].thread);
    free(group);
}

bool work_run(request *self, const work *job)
{
    if (job->threads == 0) {
        descend(job, job->depth, 0);
        return true;
    }
    work_group *group = work_start(self, job);
    if (!group)
        return false;
    work_join(group);
    return true;
}

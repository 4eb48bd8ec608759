#include "host/agent/work.h"

#include "host/vm/managed.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    managed_thread thread;
    work_team *team;
} member;

struct work_team {
    work job;
    uint32_t started;
    managed_counter arrived;
    managed_counter released;
    member members[];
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

static void run_member(void *context)
{
    member *self = context;
    work_team *team = self->team;
    MANAGED_CALL(&start_method);
    managed_counter_add(&team->arrived, 1);
    managed_counter_wait(&team->released, 1);
    if (team->started == team->job.threads)
        descend(&team->job, team->job.depth, (uint32_t)(self - team->members));
}

work_team *work_start(request *self, const work *job)
{
    work_team *team = calloc(1, sizeof *team + job->threads * sizeof(member));
    if (!team) {
        request_error(self, "out of memory");
        return NULL;
    }
    team->job = *job;
    int error = 0;
    while (team->started < job->threads && !error) {
        member *next = &team->members[team->started];
        next->team = team;
        error = managed_start(&next->thread, "Worker", run_member, next);
        team->started += !error;
    }
    managed_counter_wait(&team->arrived, team->started);
    managed_counter_add(&team->released, 1);
    if (!error)
        return team;
    work_join(team);
    request_error(self, "cannot start a thread: %s", strerror(error));
    return NULL;
}

void work_join(work_team *team)
{
    for (uint32_t i = 0; i < team->started; i++)
        managed_join(&team->members[i].thread);
    free(team);
}

bool work_run(request *self, const work *job)
{
    if (job->threads == 0) {
        descend(job, job->depth, 0);
        return true;
    }
    work_team *team = work_start(self, job);
    if (!team)
        return false;
    work_join(team);
    return true;
}

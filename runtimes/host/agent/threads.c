// Threads that spin, sleep or write, for a time or until they are joined.
#include "host/agent/verbs.h"
#include "host/agent/work.h"

#include <stdlib.h>

typedef enum {
    TASK_BURN,
    TASK_SLEEP,
    TASK_EMIT,
} thread_task;

// The threads of one `spawn`.
typedef struct spawned_threads {
    thread_task task;
    work_group *group;
    managed_counter begun;
    managed_counter woken;
    atomic_bool stop;
    struct spawned_threads *next;
    uint32_t threads;
    uint64_t events[]; // how many each thread wrote
} spawned_threads;

static managed_method burn_method = CODE_METHOD(&code_workloads, "Burn", "void  (int32)");
static managed_method sleep_method = CODE_METHOD(&code_workloads, "Sleep", "void  (int32)");
static spawned_threads *all_spawned;

static void burn_for(void *milliseconds, uint32_t thread_index)
{
    (void)thread_index;
    MANAGED_CALL(&burn_method);
    uint64_t deadline = managed_now_ns() + *(uint32_t *)milliseconds * UINT64_C(1000000);
    while (managed_now_ns() < deadline)
        managed_safepoint();
}

static void sleep_for(void *milliseconds, uint32_t thread_index)
{
    (void)thread_index;
    MANAGED_CALL(&sleep_method);
    managed_sleep(*(uint32_t *)milliseconds);
}

static void run_timed(request *self, void (*run)(void *, uint32_t))
{
    request_require(self, "ms");
    uint32_t milliseconds = request_number(self, "ms", 0, 0, REQUEST_MAX_MILLISECONDS);
    work job = {run, &milliseconds, work_read_threads(self), work_read_depth(self)};
    if (request_accept(self))
        work_run(self, &job);
}

static void run_burn(request *self)
{
    run_timed(self, burn_for);
}

static void run_sleep(request *self)
{
    run_timed(self, sleep_for);
}

static void work_until_joined(void *context, uint32_t thread_index)
{
    spawned_threads *self = context;
    if (self->task == TASK_EMIT) {
        self->events[thread_index] = sources_emit_until(&self->stop, &self->begun);
        return;
    }
    MANAGED_CALL(self->task == TASK_BURN ? &burn_method : &sleep_method);
    managed_counter_add(&self->begun, 1);
    if (self->task == TASK_SLEEP)
        managed_counter_wait(&self->woken, 1);
    while (!self->stop)
        managed_safepoint();
}

static void run_spawn(request *self)
{
    thread_task wanted = request_choice(self, "work", "burn|sleep|emit");
    work job = {.run = work_until_joined,
                .threads = request_number(self, "threads", 1, 1, WORK_MAX_THREADS),
                .depth = work_read_depth(self)};
    if (!request_accept(self))
        return;
    spawned_threads *spawned = calloc(1, sizeof *spawned + job.threads * sizeof spawned->events[0]);
    if (!spawned) {
        request_error(self, "out of memory");
        return;
    }
    spawned->task = wanted;
    spawned->threads = job.threads;
    job.context = spawned;
    spawned->group = work_start(self, &job);
    if (!spawned->group) {
        free(spawned);
        return;
    }
    managed_counter_wait(&spawned->begun, job.threads);
    spawned->next = all_spawned;
    all_spawned = spawned;
}

static void run_join(request *self)
{
    if (!request_accept(self))
        return;
    for (spawned_threads *each = all_spawned; each; each = each->next) {
        each->stop = true;
        managed_counter_add(&each->woken, 1);
    }
    uint64_t events = 0;
    while (all_spawned) {
        spawned_threads *done = all_spawned;
        all_spawned = done->next;
        work_join(done->group);
        for (uint32_t i = 0; i < done->threads; i++)
            events += done->events[i];
        free(done);
    }
    request_answer_number(self, "events", events);
}

const verb thread_verbs[] = {
    {"burn", run_burn}, {"sleep", run_sleep}, {"spawn", run_spawn}, {"join", run_join}, {0}};

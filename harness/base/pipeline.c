// The monitor guards all of struct run, and is never held during a stage.
#include "base/pipeline.h"

#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    // A thread that is ahead of the others goes on with a second job.
    JOBS_FOR_EACH_THREAD = 2,
    MOST_JOBS = JOBS_FOR_EACH_THREAD * PIPELINE_MOST_THREADS,
    JOBS_BEFORE_THREADS = 3,
    // Most waits are shorter than the time that it takes to wake a sleeping core.
    YIELDS_BEFORE_SLEEP = 400,
    // Keeps the jobs of two cores out of each other's cache lines.
    JOB_ALIGNMENT = 128,
};

struct run {
    const struct pipeline *pipeline;
    struct monitor *monitor;
    atomic_uint changes;   // counts what a waiting thread should look at
    void *idle[MOST_JOBS]; // a stack, so that few jobs are ever touched
    size_t idle_count;
    void *worked[MOST_JOBS]; // by number, modulo the size; NULL until its work is done
    size_t taken_count, finished_count;
    bool is_taking, is_finishing;
    bool has_ended; // no more is to be taken
    bool is_dropping;
};

static void announce(struct run *run)
{
    atomic_fetch_add_explicit(&run->changes, 1, memory_order_relaxed);
    monitor_wake(run->monitor);
}

static void await_change(struct run *run)
{
    unsigned seen = run->changes;
    monitor_leave(run->monitor);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && run->changes == seen; i++)
        thread_yield();
    monitor_enter(run->monitor);
    if (run->changes == seen)
        monitor_wait(run->monitor);
}

static void finish_job(struct run *run, void **place)
{
    void *job = *place;
    run->is_finishing = true;
    monitor_leave(run->monitor);
    bool goes_on = run->pipeline->finish(run->pipeline->context, job);
    monitor_enter(run->monitor);
    run->is_finishing = false;
    run->is_dropping = !goes_on;
    run->finished_count++;
    run->idle[run->idle_count++] = job;
    *place = NULL;
    announce(run);
}

static void take_and_work(struct run *run)
{
    void *job = run->idle[--run->idle_count];
    run->is_taking = true;
    monitor_leave(run->monitor);
    bool is_taken = run->pipeline->take(run->pipeline->context, job);
    monitor_enter(run->monitor);
    run->is_taking = false;
    run->has_ended = !is_taken;
    announce(run);
    if (!is_taken)
        return;
    size_t number = run->taken_count++;
    monitor_leave(run->monitor);
    run->pipeline->work(run->pipeline->context, job);
    monitor_enter(run->monitor);
    run->worked[number % MOST_JOBS] = job;
}

// False when this thread is no longer needed. Each job that is left will be finished by the thread
// that works on it, or by the one that finishes the job before it.
static bool step(struct run *run)
{
    void **next = &run->worked[run->finished_count % MOST_JOBS];
    if (run->is_dropping)
        return false;
    if (*next && !run->is_finishing)
        finish_job(run, next);
    else if (run->has_ended)
        return false;
    else if (run->idle_count > 0 && !run->is_taking)
        take_and_work(run);
    else
        await_change(run);
    return true;
}

static void help(void *context)
{
    struct run *run = context;
    monitor_enter(run->monitor);
    while (step(run))
        continue;
    monitor_leave(run->monitor);
}

static void lead(struct run *run, size_t threads)
{
    struct thread *helpers[PIPELINE_MOST_THREADS];
    size_t count = 0;
    monitor_enter(run->monitor);
    while (step(run)) {
        if (count + 1 == threads || run->has_ended ||
            run->taken_count < JOBS_BEFORE_THREADS * (count + 1))
            continue;
        monitor_leave(run->monitor);
        helpers[count++] = thread_start(help, run);
        monitor_enter(run->monitor);
    }
    monitor_leave(run->monitor);
    while (count > 0)
        thread_join(helpers[--count]);
}

bool pipeline_run(const struct pipeline *pipeline)
{
    size_t threads = pipeline->threads > 0 ? pipeline->threads : 1;
    if (threads > PIPELINE_MOST_THREADS)
        threads = PIPELINE_MOST_THREADS;
    size_t job_count = JOBS_FOR_EACH_THREAD * threads;
    size_t stride = (pipeline->job_size / JOB_ALIGNMENT + 2) * JOB_ALIGNMENT;
    char *jobs = calloc(job_count, stride);
    struct run run = {.pipeline = pipeline, .monitor = monitor_create()};
    bool has_memory = jobs && run.monitor;
    if (has_memory) {
        for (; run.idle_count < job_count; run.idle_count++)
            run.idle[run.idle_count] = jobs + run.idle_count * stride;
        lead(&run, threads);
        for (size_t i = 0; i < job_count; i++)
            pipeline->release(jobs + i * stride);
    }
    monitor_free(run.monitor);
    free(jobs);
    return has_memory;
}

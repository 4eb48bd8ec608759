// Three atomic values hand data from one thread to another:
//   is_taking       the input, from one `take` to the next
//   a slot's state  its job, from `take` to the owner and back
//   finished_count  the output, from one `finish` to the next
// The monitor is only for sleeping.
#include "base/pipeline.h"

#include "base/array.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <stdatomic.h>

enum {
    // One to work on, one that waits for its turn to finish, and one that has been taken.
    JOBS_FOR_EACH_THREAD = 3,
    JOBS_BEFORE_A_THREAD = 3,
    // On a busy machine the thread that is waited for has no core, so spinning only delays it.
    FAILED_SPINS_BEFORE_SLEEPING = 4,
    SLEEPS_BETWEEN_SPINS = 16,
    // Keeps the data of two threads out of each other's cache lines.
    APART = 128,
};

// Most waits are shorter than this, and so is waking a core.
static const double spin_ms = 0.1;

enum slot_state {
    SLOT_FREE,
    SLOT_TAKEN,
    SLOT_WORKED,
};

struct slot {
    _Atomic enum slot_state state;
    size_t number;
    void *job;
};

struct worker {
    _Alignas(APART) struct slot slots[JOBS_FOR_EACH_THREAD];
    void *scratch;
    struct run *run;
    struct thread *thread;
    unsigned sleeps; // since a spin last saw a change
};

struct run {
    struct worker workers[PIPELINE_MOST_THREADS]; // the first is the caller
    const struct pipeline *pipeline;
    struct monitor *monitor;
    size_t worker_count; // so far; only the caller uses it
    atomic_size_t taken_count, finished_count;
    atomic_uint changes; // counts what a waiting thread should look at
    atomic_uint sleepers;
    atomic_bool is_taking;
    atomic_bool has_ended; // no more is to be taken
    atomic_bool is_dropping;
};

// Either this sees a sleeper, or the sleeper sees the change.
static void announce(struct run *run)
{
    run->changes++;
    if (run->sleepers == 0)
        return;
    monitor_enter(run->monitor);
    monitor_wake(run->monitor);
    monitor_leave(run->monitor);
}

static void await_change(struct run *run, struct worker *worker, unsigned seen)
{
    bool spins =
        worker->sleeps < FAILED_SPINS_BEFORE_SLEEPING || worker->sleeps % SLEEPS_BETWEEN_SPINS == 0;
    for (double start = clock_now_ms(); spins && clock_now_ms() - start < spin_ms;) {
        if (run->changes != seen) {
            worker->sleeps = 0;
            return;
        }
    }
    worker->sleeps++;
    monitor_enter(run->monitor);
    run->sleepers++;
    if (run->changes == seen)
        monitor_wait(run->monitor);
    run->sleepers--;
    monitor_leave(run->monitor);
}

// The slot in that state whose job is oldest, or the first free one; NULL if there is none.
static struct slot *find_slot(struct worker *worker, enum slot_state state)
{
    struct slot *found = NULL;
    for (struct slot *slot = worker->slots; slot < worker->slots + JOBS_FOR_EACH_THREAD; slot++) {
        if (slot->state != state)
            continue;
        if (!found || (state != SLOT_FREE && slot->number < found->number))
            found = slot;
    }
    return found;
}

static bool try_finish(struct run *run, struct worker *worker)
{
    struct slot *slot = find_slot(worker, SLOT_WORKED);
    if (!slot || slot->number != run->finished_count || run->is_dropping)
        return false;
    if (!run->pipeline->finish(run->pipeline->context, slot->job, worker->scratch))
        run->is_dropping = true;
    slot->state = SLOT_FREE;
    run->finished_count++;
    announce(run);
    return true;
}

static bool try_work(struct run *run, struct worker *worker)
{
    struct slot *slot = find_slot(worker, SLOT_TAKEN);
    if (!slot)
        return false;
    run->pipeline->work(run->pipeline->context, slot->job, worker->scratch);
    slot->state = SLOT_WORKED;
    return true;
}

static bool try_take(struct run *run, struct worker *owner)
{
    struct slot *slot = find_slot(owner, SLOT_FREE);
    if (!slot || run->has_ended || atomic_exchange(&run->is_taking, true))
        return false;
    if (!run->has_ended && run->pipeline->take(run->pipeline->context, slot->job)) {
        slot->number = run->taken_count++;
        slot->state = SLOT_TAKEN;
    } else {
        run->has_ended = true;
    }
    run->is_taking = false;
    announce(run);
    return true;
}

static bool try_take_for_others(struct run *run)
{
    for (size_t i = 1; run->pipeline->caller_takes && i < run->worker_count; i++) {
        if (try_take(run, &run->workers[i]))
            return true;
    }
    return false;
}

// False when this thread is no longer needed.
static bool step(struct run *run, struct worker *worker)
{
    bool is_caller = worker == run->workers;
    unsigned seen = run->changes;
    bool had_ended = run->has_ended;
    if (run->is_dropping)
        return false;
    if (try_finish(run, worker) || (is_caller && try_take_for_others(run)) || try_work(run, worker))
        return true;
    if ((is_caller || !run->pipeline->caller_takes) && try_take(run, worker))
        return true;
    if (had_ended && !find_slot(worker, SLOT_WORKED))
        return false;
    await_change(run, worker, seen);
    return true;
}

static void help(void *context)
{
    struct worker *worker = context;
    while (step(worker->run, worker))
        continue;
}

static void lead(struct run *run, size_t threads)
{
    while (step(run, run->workers)) {
        if (run->worker_count == threads || run->has_ended ||
            run->taken_count < JOBS_BEFORE_A_THREAD * run->worker_count)
            continue;
        struct worker *worker = &run->workers[run->worker_count];
        worker->thread = thread_start(help, worker);
        if (worker->thread)
            run->worker_count++;
        else
            threads = run->worker_count;
    }
    for (size_t i = 1; i < run->worker_count; i++)
        thread_join(run->workers[i].thread);
}

static size_t with_gap(size_t size)
{
    return (size / APART + 2) * APART;
}

bool pipeline_run(const struct pipeline *pipeline)
{
    size_t threads = pipeline->threads > 0 ? pipeline->threads : 1;
    if (threads > PIPELINE_MOST_THREADS)
        threads = PIPELINE_MOST_THREADS;
    size_t job_size = with_gap(pipeline->job_size);
    size_t worker_size = JOBS_FOR_EACH_THREAD * job_size + with_gap(pipeline->scratch_size);
    char *memory = calloc(threads, worker_size);
    struct run run = {.pipeline = pipeline, .monitor = monitor_create(), .worker_count = 1};
    bool has_memory = memory && run.monitor;
    for (size_t i = 0; has_memory && i < threads; i++) {
        char *next = memory + i * worker_size;
        for (size_t j = 0; j < JOBS_FOR_EACH_THREAD; j++, next += job_size)
            run.workers[i].slots[j].job = next;
        run.workers[i].scratch = next;
        run.workers[i].run = &run;
    }
    if (has_memory)
        lead(&run, threads);
    for (size_t i = 0; has_memory && i < run.worker_count; i++) {
        for (size_t j = 0; j < JOBS_FOR_EACH_THREAD; j++)
            pipeline->release_job(run.workers[i].slots[j].job);
        pipeline->release_scratch(run.workers[i].scratch);
    }
    monitor_free(run.monitor);
    free(memory);
    return has_memory;
}

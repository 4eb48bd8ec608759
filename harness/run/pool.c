#include "run/pool.h"

#include "platform/clock.h"
#include "platform/interrupt.h"
#include "run/worker.h"

#include <stdlib.h>

enum {
    // An interrupt that comes just before a wait is noticed this late.
    LONGEST_WAIT_MS = 100
};

struct slot {
    struct worker worker;
    bool is_busy;
    size_t task;
    double started_ms;
};

struct pool {
    const struct pool_tasks *tasks;
    size_t worker_count;
    struct channel_interest *interests;
    bool stops;
    struct slot slots[];
};

static bool start_task(const struct pool *pool, struct slot *slot, size_t task, struct error *error)
{
    const struct pool_tasks *tasks = pool->tasks;
    struct text request = {0};
    slot->task = task;
    slot->started_ms = clock_now_ms();
    if (!tasks->request(tasks->context, task, &request) || request.failed)
        slot->is_busy = FAIL_MEMORY(error);
    else
        slot->is_busy =
            slot->worker.process.id != 0 || worker_start(&slot->worker, tasks->service, error);
    if (slot->is_busy)
        worker_send(&slot->worker, &request);
    text_free(&request);
    return slot->is_busy;
}

static bool serve_slot(struct pool *pool, struct slot *slot, struct error *error)
{
    const char *reply;
    struct error failure;
    if (worker_receive(&slot->worker, &reply, &failure) == WORKER_BUSY || interrupt_happened())
        return true;
    slot->is_busy = false;
    enum pool_action action =
        pool->tasks->finish(pool->tasks->context, slot->task, reply, reply ? NULL : failure.message,
                            (clock_now_ms() - slot->started_ms) / 1000);
    pool->stops = action == POOL_STOP;
    return action != POOL_AGAIN || start_task(pool, slot, slot->task, error);
}

bool pool_work(struct pool *pool, const struct pool_tasks *tasks, struct error *error)
{
    pool->tasks = tasks;
    for (size_t next = 0; !pool->stops && !interrupt_happened();) {
        bool is_busy = false;
        for (size_t i = 0; i < pool->worker_count; i++) {
            struct slot *slot = &pool->slots[i];
            if (!slot->is_busy && next < pool->tasks->count &&
                !start_task(pool, slot, next++, error))
                return false;
            is_busy |= slot->is_busy;
            pool->interests[i].channel = slot->is_busy ? slot->worker.process.output : NULL;
        }
        if (!is_busy)
            break;
        if (!channel_wait(pool->interests, pool->worker_count, LONGEST_WAIT_MS))
            return FAIL_ERRNO(error, "cannot wait for %zu cases at a time", pool->worker_count);
        for (size_t i = 0; i < pool->worker_count && !pool->stops; i++) {
            if (pool->interests[i].is_ready && !serve_slot(pool, &pool->slots[i], error))
                return false;
        }
    }
    return true;
}

struct pool *pool_open(size_t worker_count, struct error *error)
{
    process_adopt_orphans();
    struct pool *pool = calloc(1, sizeof *pool + worker_count * sizeof *pool->slots);
    if (pool && (pool->interests = calloc(worker_count, sizeof *pool->interests))) {
        pool->worker_count = worker_count;
        return pool;
    }
    error_set(error, "out of memory");
    free(pool);
    return NULL;
}

void pool_close(struct pool *pool)
{
    if (!pool)
        return;
    for (size_t i = 0; i < pool->worker_count; i++)
        worker_interrupt(&pool->slots[i].worker);
    for (size_t i = 0; i < pool->worker_count; i++)
        worker_stop(&pool->slots[i].worker);
    free(pool->interests);
    free(pool);
}

bool pool_run(const struct pool_tasks *tasks, size_t worker_count, struct error *error)
{
    if (tasks->count == 0)
        return true;
    struct pool *pool = pool_open(worker_count < tasks->count ? worker_count : tasks->count, error);
    bool ran = pool && pool_work(pool, tasks, error);
    pool_close(pool);
    return ran;
}

#include "run/pool.h"

#include "base/array.h"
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
    bool stops;
    ARRAY_OF(struct slot) slots;
    ARRAY_OF(struct channel_interest) interests; // by slot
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

static bool serve_slots(struct pool *pool, size_t worker_count, struct error *error)
{
    struct channel_interest *interests = pool->interests.items;
    for (size_t next = 0; !pool->stops && !interrupt_happened();) {
        bool is_busy = false;
        for (size_t i = 0; i < worker_count; i++) {
            struct slot *slot = &pool->slots.items[i];
            if (!slot->is_busy && next < pool->tasks->count &&
                !start_task(pool, slot, next++, error))
                return false;
            is_busy |= slot->is_busy;
            interests[i] = (struct channel_interest){
                .channel = slot->is_busy ? slot->worker.process.output : NULL};
        }
        if (!is_busy)
            break;
        if (!channel_wait(interests, worker_count, LONGEST_WAIT_MS))
            return FAIL_ERRNO(error, "cannot wait for %zu cases at a time", worker_count);
        for (size_t i = 0; i < worker_count && !pool->stops; i++) {
            if (interests[i].is_ready && !serve_slot(pool, &pool->slots.items[i], error))
                return false;
        }
    }
    return true;
}

// All are told first, so that they end side by side.
static void stop_workers(struct pool *pool, bool spares_idle)
{
    ARRAY_FOR_EACH(struct slot, slot, &pool->slots) {
        if (slot->is_busy || !spares_idle)
            worker_interrupt(&slot->worker);
    }
    ARRAY_FOR_EACH(struct slot, slot, &pool->slots) {
        if (slot->is_busy || !spares_idle)
            worker_stop(&slot->worker);
        slot->is_busy = false;
    }
}

bool pool_work(struct pool *pool, const struct pool_tasks *tasks, size_t worker_count,
               struct error *error)
{
    if (tasks->count == 0)
        return true;
    if (worker_count > tasks->count)
        worker_count = tasks->count;
    if (pool->slots.count == 0)
        process_adopt_orphans();
    if (!ARRAY_RESERVE(&pool->interests, worker_count) ||
        !ARRAY_RESERVE(&pool->slots, worker_count))
        return FAIL_MEMORY(error);
    while (pool->slots.count < worker_count)
        pool->slots.items[pool->slots.count++] = (struct slot){0};
    pool->tasks = tasks;
    pool->stops = false;
    bool worked = serve_slots(pool, worker_count, error);
    stop_workers(pool, true);
    return worked;
}

struct pool *pool_open(struct error *error)
{
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        error_set(error, "out of memory");
    return pool;
}

void pool_close(struct pool *pool)
{
    if (!pool)
        return;
    stop_workers(pool, false);
    free(pool->slots.items);
    free(pool->interests.items);
    free(pool);
}

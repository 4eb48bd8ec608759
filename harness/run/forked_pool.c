#include "run/pool.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/forked.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

enum {
    // An interrupt that comes just before poll() is noticed this late.
    LONGEST_POLL_MS = 100
};

struct slot {
    const struct pool_tasks *tasks;
    struct worker worker;
    size_t task;
    double started_ms;
};

static json_t *work_in_slot(void *context)
{
    const struct slot *slot = context;
    return slot->tasks->work(slot->tasks->context, slot->task);
}

static bool start_task(struct slot *slot, size_t task, struct error *error)
{
    slot->task = task;
    slot->started_ms = clock_now_ms();
    return forked_start(&slot->worker, work_in_slot, slot, error);
}

static bool serve_slot(struct slot *slot, bool *stops, struct error *error)
{
    if (forked_receive(&slot->worker))
        return true;
    json_t *result = forked_finish(&slot->worker);
    double seconds = (clock_now_ms() - slot->started_ms) / 1000;
    if (!result)
        return FAIL_MEMORY(error);
    if (interrupt_happened()) {
        json_decref(result);
        return true;
    }
    enum pool_sequel sequel =
        slot->tasks->finish(slot->tasks->context, slot->task, result, seconds);
    *stops = sequel == POOL_STOP;
    return sequel != POOL_AGAIN || start_task(slot, slot->task, error);
}

static bool run_slots(struct slot *slots, struct pollfd *polled, size_t width, struct error *error)
{
    bool stops = false;
    for (size_t next = 0; !stops && !interrupt_happened();) {
        bool is_busy = false;
        for (size_t i = 0; i < width; i++) {
            if (slots[i].worker.pid == 0 && next < slots[i].tasks->count &&
                !start_task(&slots[i], next++, error))
                return false;
            is_busy |= slots[i].worker.pid != 0;
            polled[i] =
                (struct pollfd){slots[i].worker.pid ? slots[i].worker.output : -1, POLLIN, 0};
        }
        if (!is_busy)
            break;
        if (poll(polled, width, LONGEST_POLL_MS) < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "cannot wait for %zu cases at a time", width);
        for (size_t i = 0; i < width && !stops; i++) {
            if (polled[i].revents && !serve_slot(&slots[i], &stops, error))
                return false;
        }
    }
    return true;
}

bool pool_run(const struct pool_tasks *tasks, size_t width, struct error *error)
{
    if (tasks->count == 0)
        return true;
    width = width < tasks->count ? width : tasks->count;
    struct slot *slots = calloc(width, sizeof *slots);
    struct pollfd *polled = calloc(width, sizeof *polled);
    for (size_t i = 0; slots && i < width; i++)
        slots[i].tasks = tasks;
    bool ran = ((slots && polled) || FAIL_MEMORY(error)) && run_slots(slots, polled, width, error);
    for (size_t i = 0; slots && i < width; i++)
        forked_interrupt(&slots[i].worker);
    for (size_t i = 0; slots && i < width; i++) {
        if (slots[i].worker.pid == 0)
            continue;
        while (forked_receive(&slots[i].worker))
            continue;
        json_decref(forked_finish(&slots[i].worker));
    }
    free(slots);
    free(polled);
    return ran;
}

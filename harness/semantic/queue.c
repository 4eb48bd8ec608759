// A writer sorts each thread's events, so the stream is a series of runs, which a heap merges.
// Where batches end depends only on the events, so the results are the same with one thread or two.
#include "semantic/queue.h"

#include "platform/thread.h"

#include <string.h>

enum {
    BATCH_SIZE = 128 << 10,
    MOST_UNFINISHED = 64, // batches
    // A trace with no sequence points must not exhaust memory: past this, the oldest is handled.
    MOST_HELD_SIZE = 64 << 20,
};

struct queued_event {
    uint64_t timestamp, offset, thread;
    uint32_t type, process, payload_size;
    struct nettrace_guid activity, related_activity;
    uint8_t payload[];
};

struct event_batch {
    struct event_batch *next;
    ARRAY_OF(size_t) run_starts;
    size_t runs_left;
    uint64_t safe_time;
    size_t capacity, used;
    uint64_t words[];
};

static size_t size_in_batch(uint32_t payload_size)
{
    return (offsetof(struct queued_event, payload) + payload_size + 7) & ~(size_t)7;
}

static struct queued_event *event_at(const void *start, size_t offset)
{
    return (struct queued_event *)((const char *)start + offset);
}

static void lock(struct event_queue *queue)
{
    if (queue->thread)
        monitor_enter(queue->monitor);
}

static void unlock(struct event_queue *queue)
{
    if (queue->thread)
        monitor_leave(queue->monitor);
}

static void free_batch(struct event_batch *batch)
{
    free(batch->run_starts.items);
    free(batch);
}

// Batches are used again, because the system would take them back and have to clear them each time.
static void end_run(struct event_queue *queue, struct event_batch *batch)
{
    if (--batch->runs_left > 0)
        return;
    queue->held_size -= batch->capacity;
    if (batch->capacity > BATCH_SIZE) {
        free_batch(batch);
        return;
    }
    lock(queue);
    batch->next = queue->spare;
    queue->spare = batch;
    unlock(queue);
}

static bool is_before(const struct queued_event *left, const struct queued_event *right)
{
    return left->timestamp != right->timestamp ? left->timestamp < right->timestamp
                                               : left->offset < right->offset;
}

static void add_run(struct event_queue *queue, struct event_run run)
{
    if (!ARRAY_PUSH(&queue->runs, run)) {
        queue->is_out_of_memory = true;
        end_run(queue, run.batch);
        return;
    }
    struct event_run *runs = queue->runs.items;
    size_t place = queue->runs.count - 1;
    for (; place > 0 && is_before(run.next, runs[(place - 1) / 2].next); place = (place - 1) / 2)
        runs[place] = runs[(place - 1) / 2];
    runs[place] = run;
}

// The older of a place's two children, or 0 if it has none.
static size_t older_child(const struct event_queue *queue, size_t place)
{
    const struct event_run *runs = queue->runs.items;
    size_t child = 2 * place + 1;
    if (child + 1 >= queue->runs.count)
        return child < queue->runs.count ? child : 0;
    return child + is_before(runs[child + 1].next, runs[child].next);
}

static void replace_first_run(struct event_queue *queue, struct event_run run)
{
    struct event_run *runs = queue->runs.items;
    size_t place = 0;
    for (size_t child; (child = older_child(queue, place)) && is_before(runs[child].next, run.next);
         place = child)
        runs[place] = runs[child];
    runs[place] = run;
}

// Handles one event, and those after it in its run that are older than `limit`.
static void handle_run(struct event_queue *queue, struct event_run *run, uint64_t limit)
{
    const struct queued_event *next = run->next;
    struct nettrace_event event = {0};
    queue->is_out_of_order |= next->timestamp < queue->last_handled_time;
    do {
        __builtin_prefetch(event_at(next, 8 * (size_t)CACHE_LINE));
        __builtin_prefetch(event_at(next, 9 * (size_t)CACHE_LINE));
        event.timestamp = next->timestamp;
        event.offset = next->offset;
        event.thread = next->thread;
        event.process = next->process;
        event.payload_size = next->payload_size;
        event.payload = next->payload;
        event.activity = next->activity;
        event.related_activity = next->related_activity;
        checker_run_ordered(queue->checker, next->type, &event);
        next = event_at(next, size_in_batch(next->payload_size));
    } while (next != run->end && next->timestamp < limit);
    queue->last_handled_time = event.timestamp;
    run->next = next;
}

static void handle_until(struct event_queue *queue, uint64_t safe_time)
{
    while (queue->runs.count > 0) {
        struct event_run run = queue->runs.items[0];
        if (run.next->timestamp > safe_time && queue->held_size <= MOST_HELD_SIZE)
            return;
        size_t second = older_child(queue, 0);
        uint64_t limit = second ? queue->runs.items[second].next->timestamp : safe_time;
        handle_run(queue, &run, limit < safe_time ? limit : safe_time);
        if (run.next == run.end) {
            end_run(queue, run.batch);
            run = queue->runs.items[--queue->runs.count];
        }
        replace_first_run(queue, run);
    }
}

static void take_batch(struct event_queue *queue, struct event_batch *batch)
{
    uint64_t safe_time = batch->safe_time;
    size_t count = batch->runs_left = batch->run_starts.count;
    queue->held_size += batch->capacity;
    for (size_t i = 0; i < count; i++) {
        size_t end = i + 1 < count ? batch->run_starts.items[i + 1] : batch->used;
        add_run(queue, (struct event_run){event_at(batch->words, batch->run_starts.items[i]),
                                          event_at(batch->words, end), batch});
    }
    handle_until(queue, safe_time);
}

static void take_batches(void *context)
{
    struct event_queue *queue = context;
    monitor_enter(queue->monitor);
    while (queue->first_sent || !queue->is_closed) {
        struct event_batch *batch = queue->first_sent;
        if (!batch) {
            monitor_wait(queue->monitor);
            continue;
        }
        queue->first_sent = batch->next;
        monitor_leave(queue->monitor);
        take_batch(queue, batch);
        monitor_enter(queue->monitor);
        if (--queue->unfinished_count % (MOST_UNFINISHED / 2) == 0)
            monitor_wake(queue->monitor);
    }
    monitor_leave(queue->monitor);
}

static void start_thread(struct event_queue *queue)
{
    queue->monitor = monitor_create();
    queue->thread = queue->monitor ? thread_start(take_batches, queue) : NULL;
    queue->is_serial = !queue->thread;
}

static void send_batch(struct event_queue *queue)
{
    struct event_batch *batch = queue->filling;
    queue->filling = NULL;
    batch->safe_time = queue->safe_time;
    batch->next = NULL;
    if (!queue->thread) {
        take_batch(queue, batch);
        return;
    }
    monitor_enter(queue->monitor);
    while (queue->unfinished_count == MOST_UNFINISHED)
        monitor_wait(queue->monitor);
    *(queue->first_sent ? &queue->last_sent->next : &queue->first_sent) = batch;
    queue->last_sent = batch;
    if (queue->unfinished_count++ == 0)
        monitor_wake(queue->monitor);
    monitor_leave(queue->monitor);
}

static bool start_batch(struct event_queue *queue, size_t size)
{
    if (queue->filling && !queue->thread && !queue->is_serial)
        start_thread(queue);
    if (queue->filling)
        send_batch(queue);
    lock(queue);
    struct event_batch *batch = size <= BATCH_SIZE ? queue->spare : NULL;
    if (batch)
        queue->spare = batch->next;
    unlock(queue);
    if (!batch) {
        size_t capacity = size > BATCH_SIZE ? size : BATCH_SIZE;
        batch = malloc(sizeof *batch + capacity);
        if (!batch)
            return false;
        *batch = (struct event_batch){.capacity = capacity};
    }
    batch->used = batch->run_starts.count = 0;
    if (!ARRAY_PUSH(&batch->run_starts, 0)) {
        free_batch(batch);
        return false;
    }
    queue->filling = batch;
    queue->last_added_time = 0;
    return true;
}

// Most are too short to be worth a call.
static inline void copy_payload(uint8_t *copy, const uint8_t *payload, size_t size)
{
    if (size >= 16 && size <= 32) {
        memcpy(copy, payload, 16);
        memcpy(copy + size - 16, payload + size - 16, 16);
    } else if (size >= 8 && size < 16) {
        memcpy(copy, payload, 8);
        memcpy(copy + size - 8, payload + size - 8, 8);
    } else if (size > 0) {
        memcpy(copy, payload, size);
    }
}

bool event_queue_add(struct event_queue *queue, const struct nettrace_event *event)
{
    size_t size = size_in_batch(event->payload_size);
    if ((!queue->filling || size > queue->filling->capacity - queue->filling->used) &&
        !start_batch(queue, size))
        return false;
    struct event_batch *batch = queue->filling;
    if (event->timestamp < queue->last_added_time && !ARRAY_PUSH(&batch->run_starts, batch->used))
        return false;
    struct queued_event *copy = event_at(batch->words, batch->used);
    batch->used += size;
    // The other core read this memory last.
    __builtin_prefetch(event_at(copy, 12 * (size_t)CACHE_LINE), 1);
    __builtin_prefetch(event_at(copy, 13 * (size_t)CACHE_LINE), 1);
    copy->timestamp = queue->last_added_time = event->timestamp;
    copy->offset = event->offset;
    copy->thread = event->thread;
    copy->type = (uint32_t)event->type->index;
    copy->process = event->process;
    copy->payload_size = event->payload_size;
    copy->activity = event->activity;
    copy->related_activity = event->related_activity;
    copy_payload(copy->payload, event->payload, event->payload_size);
    return true;
}

void event_queue_wait(struct event_queue *queue)
{
    lock(queue);
    while (queue->unfinished_count > 0)
        monitor_wait(queue->monitor);
    unlock(queue);
}

void event_queue_finish(struct event_queue *queue)
{
    if (queue->filling)
        send_batch(queue);
    if (queue->thread) {
        monitor_enter(queue->monitor);
        queue->is_closed = true;
        monitor_wake(queue->monitor);
        monitor_leave(queue->monitor);
        thread_join(queue->thread);
        queue->thread = NULL;
    }
    handle_until(queue, UINT64_MAX);
    for (struct event_batch *batch = queue->spare, *next; batch; batch = next) {
        next = batch->next;
        free_batch(batch);
    }
    monitor_free(queue->monitor);
    free(queue->runs.items);
}

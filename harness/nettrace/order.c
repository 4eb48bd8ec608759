#include "nettrace/order.h"

#include "nettrace/keep.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_BATCH = 1024,
    // A writer that makes no promises must not exhaust memory: past this, the older half goes out.
    MOST_HELD_SIZE = 256 << 20,
};

static bool keep(struct nettrace_order *order, struct nettrace_event *event)
{
    order->held_size += sizeof *event + event->payload_size +
                        event->stack_depth * sizeof *event->stack +
                        event->label_count * sizeof *event->labels;
    order->out_of_memory |= !nettrace_event_keep(event, &order->arena);
    return !order->out_of_memory;
}

// Moves what is still held into a new arena. The next batch is at least twice as large, so that
// moving and sorting cost a constant amount for each event.
static void drop_given(struct nettrace_order *order)
{
    struct arena old = order->arena;
    order->arena = (struct arena){0};
    order->held.count -= order->ready;
    order->held_size = 0;
    for (size_t i = 0; i < order->held.count; i++) {
        order->held.items[i] = order->held.items[order->ready + i];
        keep(order, &order->held.items[i]);
    }
    arena_free(&old);
    order->next = order->ready = 0;
    order->batch = 2 * order->held.count;
}

static void release(struct nettrace_order *order, uint64_t safe_time)
{
    struct nettrace_event *held = order->held.items;
    if (order->is_shuffled)
        qsort(held, order->held.count, sizeof *held, nettrace_event_compare);
    order->is_shuffled = false;
    if (order->held_size > MOST_HELD_SIZE)
        order->ready = (order->held.count + 1) / 2;
    while (order->ready < order->held.count && held[order->ready].timestamp <= safe_time)
        order->ready++;
}

// Returns whether the promise has moved on.
static bool note_promises(struct nettrace_order *order, const struct nettrace_event *event)
{
    uint64_t before = order->safe_time;
    uint64_t sequence_points = nettrace_reader_summary(order->reader)->sequence_point_count;
    if (sequence_points != order->sequence_points)
        order->safe_time = order->newest_time;
    order->sequence_points = sequence_points;
    if (event->is_sorted && event->timestamp > order->safe_time)
        order->safe_time = event->timestamp;
    if (event->timestamp > order->newest_time)
        order->newest_time = event->timestamp;
    return order->safe_time != before;
}

static void hold(struct nettrace_order *order, const struct nettrace_event *event)
{
    bool has_promise = note_promises(order, event);
    if (!order->wants || order->wants(order->context, event)) {
        size_t count = order->held.count;
        if (count == order->held.capacity && !ARRAY_RESERVE(&order->held, count + 1)) {
            order->out_of_memory = true;
            return;
        }
        order->is_shuffled |=
            count > 0 && event->timestamp < order->held.items[count - 1].timestamp;
        order->held.items[order->held.count++] = *event;
        if (!keep(order, &order->held.items[count]))
            return;
    }
    if ((has_promise && order->held.count >= order->batch + SMALLEST_BATCH) ||
        order->held_size > MOST_HELD_SIZE) {
        release(order, order->safe_time);
        order->batch = 2 * order->held.count;
    }
}

enum nettrace_status nettrace_order_next(struct nettrace_order *order,
                                         const struct nettrace_event **event)
{
    while (order->next == order->ready) {
        if (order->ready > 0)
            drop_given(order);
        if (order->out_of_memory)
            return NETTRACE_FAULT;
        const struct nettrace_event *arrived = NULL;
        enum nettrace_status status = nettrace_reader_next(order->reader, &arrived);
        if (status == NETTRACE_EVENT) {
            hold(order, arrived);
            continue;
        }
        release(order, status == NETTRACE_WAITING ? order->safe_time : UINT64_MAX);
        if (order->ready == 0)
            return status;
    }
    *event = &order->held.items[order->next++];
    return NETTRACE_EVENT;
}

void nettrace_order_free(struct nettrace_order *order)
{
    free(order->held.items);
    arena_free(&order->arena);
}

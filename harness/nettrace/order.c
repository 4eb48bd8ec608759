// A writer sorts each thread's events, so the stream is a series of runs in which time does not go
// back. Each run is a linked list, and a heap of their first events merges them.
#include "nettrace/order.h"

#include "nettrace/keep.h"

#include <stdlib.h>

enum {
    FULL_PAGE = 28 * 1024,
    // A writer that makes no promises must not exhaust memory: past this, the oldest event goes
    // out.
    MOST_HELD_SIZE = 256 << 20,
};

// Events that arrived together. It is freed when the last of them has been given out.
struct order_page {
    struct arena arena;
    size_t size;
    size_t users;
};

struct order_entry {
    struct nettrace_event event;
    struct order_entry *next; // in its run
    struct order_page *page;
};

static void leave_page(struct nettrace_order *order, struct order_page *page)
{
    if (!page || --page->users > 0)
        return;
    order->held_size -= page->size;
    arena_free(&page->arena);
    free(page);
}

static struct order_entry *copy_event(struct nettrace_order *order,
                                      const struct nettrace_event *event)
{
    if (!order->page || order->page->size >= FULL_PAGE) {
        leave_page(order, order->page);
        order->page = calloc(1, sizeof *order->page);
        if (!order->page)
            return NULL;
        order->page->users = 1;
    }
    struct order_page *page = order->page;
    struct order_entry *entry = arena_allocate(&page->arena, 1, sizeof *entry);
    if (!entry)
        return NULL;
    entry->event = *event;
    entry->page = page;
    if (!nettrace_event_keep(&entry->event, &page->arena))
        return NULL;
    size_t size = sizeof *entry + event->payload_size + event->stack_depth * sizeof *event->stack +
                  event->label_count * 4 * sizeof *event->labels;
    page->users++;
    page->size += size;
    order->held_size += size;
    return entry;
}

static bool is_before(const struct order_entry *left, const struct order_entry *right)
{
    return nettrace_event_compare(&left->event, &right->event) < 0;
}

static bool add_run(struct nettrace_order *order, struct order_entry *first)
{
    if (!ARRAY_PUSH(&order->runs, first)) {
        leave_page(order, first->page);
        return false;
    }
    struct order_entry **runs = order->runs.items;
    size_t place = order->runs.count - 1;
    for (; place > 0 && is_before(first, runs[(place - 1) / 2]); place = (place - 1) / 2)
        runs[place] = runs[(place - 1) / 2];
    runs[place] = first;
    return true;
}

static struct order_entry *take_oldest(struct nettrace_order *order)
{
    struct order_entry **runs = order->runs.items;
    struct order_entry *oldest = runs[0];
    struct order_entry *moved = oldest->next ? oldest->next : runs[--order->runs.count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < order->runs.count; place = child) {
        child += child + 1 < order->runs.count && is_before(runs[child + 1], runs[child]);
        if (!is_before(runs[child], moved))
            break;
        runs[place] = runs[child];
    }
    runs[place] = moved;
    if (oldest == order->newest)
        order->newest = NULL;
    return oldest;
}

static void note_promises(struct nettrace_order *order, const struct nettrace_event *event)
{
    uint64_t sequence_points = nettrace_reader_summary(order->reader)->sequence_point_count;
    if (sequence_points != order->sequence_points)
        order->safe_time = order->newest_time;
    order->sequence_points = sequence_points;
    if (event->is_sorted && event->timestamp > order->safe_time)
        order->safe_time = event->timestamp;
    if (event->timestamp > order->newest_time)
        order->newest_time = event->timestamp;
}

static bool hold(struct nettrace_order *order, const struct nettrace_event *event)
{
    note_promises(order, event);
    if (order->wants && !order->wants(order->context, event))
        return true;
    struct order_entry *entry = copy_event(order, event);
    if (!entry)
        return false;
    if (order->newest && order->newest->event.timestamp <= event->timestamp)
        order->newest->next = entry;
    else if (!add_run(order, entry))
        return false;
    order->newest = entry;
    return true;
}

static bool can_give(const struct nettrace_order *order)
{
    return order->runs.count > 0 && (order->runs.items[0]->event.timestamp <= order->safe_time ||
                                     order->held_size > MOST_HELD_SIZE);
}

enum nettrace_status nettrace_order_next(struct nettrace_order *order,
                                         const struct nettrace_event **event)
{
    leave_page(order, order->given);
    order->given = NULL;
    while (!can_give(order)) {
        const struct nettrace_event *arrived = NULL;
        enum nettrace_status status =
            order->out_of_memory ? NETTRACE_FAULT : nettrace_reader_next(order->reader, &arrived);
        if (status == NETTRACE_EVENT)
            order->out_of_memory = !hold(order, arrived);
        else if (status == NETTRACE_WAITING || order->runs.count == 0)
            return status;
        else
            order->safe_time = UINT64_MAX;
    }
    struct order_entry *oldest = take_oldest(order);
    order->given = oldest->page;
    *event = &oldest->event;
    return NETTRACE_EVENT;
}

void nettrace_order_free(struct nettrace_order *order)
{
    for (size_t i = 0; i < order->runs.count; i++) {
        for (struct order_entry *entry = order->runs.items[i], *next; entry; entry = next) {
            next = entry->next;
            leave_page(order, entry->page);
        }
    }
    leave_page(order, order->given);
    leave_page(order, order->page);
    free(order->runs.items);
}

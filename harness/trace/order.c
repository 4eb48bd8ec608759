// A writer sorts each thread's events, so the stream is a series of runs in which time does not go
// back. Each run is a linked list, and a heap of their first events merges them.
#include "trace/order.h"

#include "trace/event_copy.h"

#include <stdlib.h>

enum {
    PAGE_WORDS = 4096,
    CACHE_LINE = 64,
    PREFETCH_FROM = 1024,
    PREFETCH_TO = 1024 + 5 * CACHE_LINE,
    // A trace with no sequence points must not exhaust memory: past this, the oldest is returned.
    MOST_HELD_SIZE = 256 << 20,
};

// Events that arrived together. It is released when the last of them has been returned.
struct order_page {
    struct order_page *next_spare;
    struct arena labels;
    size_t held_size;
    size_t capacity;
    size_t used;
    size_t reference_count;
    uint64_t words[];
};

// Followed by the event's stack and payload.
struct order_entry {
    struct nettrace_event event;
    struct order_entry *next; // in its run
    struct order_page *page;
};

// Pages are used again, because the system would take them back and have to clear them each time.
static void release_page(struct nettrace_order *order, struct order_page *page)
{
    if (!page || --page->reference_count > 0)
        return;
    order->held_size -= page->held_size;
    arena_free(&page->labels);
    if (page->capacity > PAGE_WORDS) {
        free(page);
        return;
    }
    page->next_spare = order->spare;
    order->spare = page;
}

static bool start_new_page(struct nettrace_order *order, size_t words)
{
    release_page(order, order->page);
    size_t capacity = words > PAGE_WORDS ? words : PAGE_WORDS;
    if (order->spare && capacity == PAGE_WORDS) {
        order->page = order->spare;
        order->spare = order->spare->next_spare;
    } else {
        order->page = malloc(sizeof *order->page + capacity * sizeof(uint64_t));
    }
    if (order->page)
        *order->page = (struct order_page){.capacity = capacity, .reference_count = 1};
    return order->page != NULL;
}

static struct order_entry *copy_event(struct nettrace_order *order,
                                      const struct nettrace_event *event)
{
    size_t size = sizeof(struct order_entry) + nettrace_event_body_size(event);
    size_t words = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if ((!order->page || words > order->page->capacity - order->page->used) &&
        !start_new_page(order, words))
        return NULL;
    struct order_page *page = order->page;
    struct order_entry *entry = (struct order_entry *)&page->words[page->used];
    entry->event = *event;
    entry->next = NULL;
    entry->page = page;
    if (!nettrace_event_copy_body(&entry->event, (uint64_t *)(entry + 1), &page->labels))
        return NULL;
    size += event->label_count > 0 ? nettrace_event_labels_size(event) : 0;
    page->used += words;
    page->reference_count++;
    page->held_size += size;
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
        release_page(order, first->page);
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
    // The rest of the run lies just ahead, and has long left the cache.
    for (size_t ahead = PREFETCH_FROM; ahead < PREFETCH_TO; ahead += CACHE_LINE)
        __builtin_prefetch((const char *)oldest + ahead);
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

static void update_safe_time(struct nettrace_order *order, const struct nettrace_event *event)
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

static bool oldest_is_ready(const struct nettrace_order *order)
{
    return order->runs.count > 0 && (order->runs.items[0]->event.timestamp <= order->safe_time ||
                                     order->held_size > MOST_HELD_SIZE);
}

enum nettrace_status nettrace_order_next(struct nettrace_order *order,
                                         const struct nettrace_event **event)
{
    release_page(order, order->returned_page);
    order->returned_page = NULL;
    while (!oldest_is_ready(order)) {
        const struct nettrace_event *arrived = NULL;
        enum nettrace_status status =
            order->out_of_memory ? NETTRACE_FAULT : nettrace_reader_next(order->reader, &arrived);
        if (status != NETTRACE_EVENT) {
            if (status == NETTRACE_WAITING || order->runs.count == 0)
                return status;
            order->safe_time = UINT64_MAX;
            continue;
        }
        update_safe_time(order, arrived);
        if (order->wants && !order->wants(order->context, arrived))
            continue;
        if (order->as_written ||
            (order->runs.count == 0 && arrived->timestamp <= order->safe_time)) {
            *event = arrived;
            return NETTRACE_EVENT;
        }
        order->out_of_memory = !hold(order, arrived);
    }
    struct order_entry *oldest = take_oldest(order);
    order->returned_page = oldest->page;
    *event = &oldest->event;
    return NETTRACE_EVENT;
}

void nettrace_order_free(struct nettrace_order *order)
{
    for (size_t i = 0; i < order->runs.count; i++) {
        for (struct order_entry *entry = order->runs.items[i], *next; entry; entry = next) {
            next = entry->next;
            release_page(order, entry->page);
        }
    }
    release_page(order, order->returned_page);
    release_page(order, order->page);
    for (struct order_page *page = order->spare, *next; page; page = next) {
        next = page->next_spare;
        free(page);
    }
    free(order->runs.items);
}

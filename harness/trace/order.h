// Puts a stream's events in time order without holding the whole trace. An event is held only
// until a sequence point, or an event marked as sorted, promises that nothing older can follow.
#ifndef TRACE_ORDER_H
#define TRACE_ORDER_H

#include "nettrace/reader.h"

// Start with `{.reader = reader}`, and a filter if one is wanted.
struct nettrace_order {
    struct nettrace_reader *reader;
    bool (*wants)(void *context, const struct nettrace_event *event); // NULL for every event
    // `wants` sees each event as it is read, and may set `safe_time` if it knows better.
    void *context;
    bool as_written; // do not sort

    ARRAY_OF(struct order_entry *) runs; // a heap
    struct order_entry *newest;          // the end of the last run, while it is held
    struct order_page *page;             // where events are being put
    struct order_page *returned_page;    // of the event that the caller has
    struct order_page *spare;
    size_t held_size;
    uint64_t safe_time; // nothing older can follow
    uint64_t newest_time;
    uint64_t sequence_points;
    bool out_of_memory; // a fault of which the reader's summary says nothing
};

// As nettrace_reader_next. Events with the same time keep the order in which they were written.
enum nettrace_status nettrace_order_next(struct nettrace_order *order,
                                         const struct nettrace_event **event);
// Leaves the reader alone.
void nettrace_order_free(struct nettrace_order *order);

#endif

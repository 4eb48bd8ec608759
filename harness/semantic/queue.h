// Hands events to a second thread, which puts them in time order. An event is held only until the
// trace promises that nothing older can follow. A small trace starts no thread.
#ifndef SEMANTIC_QUEUE_H
#define SEMANTIC_QUEUE_H

#include "base/array.h"
#include "nettrace/event.h"

enum {
    CACHE_LINE = 64
};

// Events of one batch in which time does not go back.
struct event_run {
    const struct queued_event *next, *end;
    struct event_batch *batch;
};

struct checker;

// Handles an event, which has no type, stack, labels, sequence number, processor or capture thread.
void checker_run_ordered(struct checker *checker, size_t type, struct nettrace_event *event);

// Start with `checker` and `is_serial`.
struct event_queue {
    struct checker *checker;
    bool is_serial; // use no second thread
    struct thread *thread;
    struct monitor *monitor;

    // Under the monitor.
    struct event_batch *first_sent, *last_sent, *spare;
    size_t unfinished_count;
    bool is_closed;
    char first_gap[CACHE_LINE];

    // The caller's.
    struct event_batch *filling;
    uint64_t last_added_time;
    uint64_t safe_time; // nothing older can follow; the caller raises it
    char second_gap[CACHE_LINE];

    // The second thread's.
    ARRAY_OF(struct event_run) runs; // a heap
    size_t held_size;
    uint64_t last_handled_time;
    bool is_out_of_order, is_out_of_memory;
};

// Copies the event. False when memory runs out.
bool event_queue_add(struct event_queue *queue, const struct nettrace_event *event);
// Once this returns, nothing is handled until an event is added.
void event_queue_wait(struct event_queue *queue);
// Handles the rest, and frees everything. Events with the same time keep the order of the trace.
void event_queue_finish(struct event_queue *queue);

#endif

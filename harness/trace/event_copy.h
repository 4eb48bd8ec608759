// Copies and orders events that must be kept while the reader goes on.
#ifndef TRACE_EVENT_COPY_H
#define TRACE_EVENT_COPY_H

#include "base/arena.h"
#include "nettrace/event.h"

static inline size_t nettrace_event_body_size(const struct nettrace_event *event)
{
    return event->stack_depth * sizeof *event->stack + event->payload_size;
}

// About what a copy of its labels takes.
size_t nettrace_event_labels_size(const struct nettrace_event *event);

// Makes a copy of an event outlive the reader's next call, by copying its stack and payload into
// `body`, which has the size above, and its labels into an arena. False when memory runs out.
bool nettrace_event_copy_body(struct nettrace_event *event, uint64_t *body, struct arena *labels);

// For qsort: by time, and then as written.
static inline int nettrace_event_compare(const void *left_event, const void *right_event)
{
    const struct nettrace_event *left = left_event;
    const struct nettrace_event *right = right_event;
    if (left->timestamp != right->timestamp)
        return left->timestamp < right->timestamp ? -1 : 1;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

#endif

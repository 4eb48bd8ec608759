// Records when the events of one type were written, in constant memory, to judge whether another
// trace lacks them only by chance. A program's rare events come and go with the timing of its
// threads.
#ifndef TRACE_OCCURRENCES_H
#define TRACE_OCCURRENCES_H

#include "nettrace/summary.h"

// Times are in ticks from the start of the trace. A zeroed struct has no events.
struct occurrences {
    uint64_t count;
    uint64_t first;
    uint64_t slices; // a bit for each 2^`shift` ticks that has an event
    unsigned shift;
};

// A whole trace. Start it zeroed.
struct trace_span {
    uint64_t count;
    uint64_t last;
    double seconds;
    const struct nettrace_type *first_type;
    uint64_t first, first_thread;
    uint64_t second_thread_start; // the first event of any other thread, or UINT64_MAX
};

// Events may come in any order.
void trace_span_add(struct trace_span *span, const struct nettrace_header *header,
                    const struct nettrace_event *event);
void occurrences_add(struct occurrences *occurrences, const struct nettrace_header *header,
                     const struct nettrace_event *event);
void occurrences_merge(struct occurrences *into, struct occurrences more);
// Whether the trace `other` would have had such an event too, if nothing had changed.
bool occurrences_would_repeat(struct occurrences occurrences, const struct trace_span *own,
                              const struct trace_span *other);

#endif

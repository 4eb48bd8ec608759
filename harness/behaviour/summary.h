// Makes the observation (observation.h) of one trace, in bounded memory.
#ifndef BEHAVIOUR_SUMMARY_H
#define BEHAVIOUR_SUMMARY_H

#include "behaviour/field_summary.h"
#include "catalogue/payload.h"
#include "nettrace/summary.h"

// Start with `{0}`, or with `{.fields.masks = ...}`. The events' types must outlive it.
struct trace_summary {
    struct field_summaries fields;
    ARRAY_OF(struct event_summary) events;
    struct map events_by_name;
    ARRAY_OF(size_t) event_of_type; // by type index: the event's index plus 1, or 0
    struct map last_times;          // by thread
    struct map last_events;         // by writing thread
    struct nettrace_payload payload;
    struct text path, where;
};

// Events come in the order written.
void trace_summary_add(struct trace_summary *summary, const struct nettrace_event *event);
// Appends the observation. `session` is any name that the other side's trace also gets.
void trace_summary_finish(struct trace_summary *summary, const struct nettrace_summary *trace,
                          const char *session, struct text *out);
void trace_summary_free(struct trace_summary *summary);

#endif

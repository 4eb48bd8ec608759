// Copies of the events that a case's checks name, which spare each check a reading of the trace.
// They are kept only while they are a small part of it.
#ifndef CHECK_KEPT_EVENTS_H
#define CHECK_KEPT_EVENTS_H

#include "nettrace/summary.h"
#include "scenario/scenario.h"

typedef ARRAY_OF(const struct nettrace_event *) event_list;

// Start with `{.test_case = ...}`. The events' types must outlive it.
struct kept_events {
    const struct scenario_case *test_case; // NULL once it has given up
    ARRAY_OF(uint8_t) choices;             // by type index
    event_list as_written, by_time;
    size_t size;
    struct arena arena;
};

// Takes every event of the trace, as written. Without room, it gives up.
void kept_events_add(struct kept_events *kept, const struct nettrace_event *event);
void kept_events_finish(struct kept_events *kept);
// Whether it has every event of these types, which are by index.
bool kept_events_cover(const struct kept_events *kept, const struct nettrace_summary *summary,
                       const bool *is_wanted);
void kept_events_free(struct kept_events *kept);

#endif

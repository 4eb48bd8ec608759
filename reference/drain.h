// Moves a session's events from its buffers into its trace. One thread drains at a time.
#ifndef EP_DRAIN_H
#define EP_DRAIN_H

#include "nettrace.h"

typedef struct {
    ep_pool *pool;
    ep_nettrace *trace;
    size_t bytes_since_sequence_point;
    bool reader_may_hold_events;
} ep_drainer;

// Writes out every event whose timestamp is before the call.
void ep_drain(ep_drainer *drainer);
// No event in the trace so far may be later than `timestamp`, and none to come earlier.
void ep_drain_sequence_point(ep_drainer *drainer, uint64_t timestamp);

#endif

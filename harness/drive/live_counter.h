// Counts events in a trace while it is still arriving, for a step's `until`.
#ifndef DRIVE_LIVE_COUNTER_H
#define DRIVE_LIVE_COUNTER_H

#include "base/array.h"
#include "check/field.h"

struct live_counter {
    const char *path;
    const struct catalogue *catalogue;
    const struct selector *selector;
    uint64_t agent_thread;
    size_t markers_sent;
    bool in_order; // count an event only once nothing older can follow it

    int descriptor;
    struct nettrace_reader *reader; // NULL until the file exists
    struct field_reader fields;
    size_t markers_seen;
    uint64_t marker_time; // another thread's earlier events may come after a marker in the stream
    uint64_t count;
    ARRAY_OF(uint64_t) unsorted; // times of counted events, until they are known to be in order
    uint64_t sequence_points;
};

// The selected events since the last marker that was sent. A trace that is missing or damaged just
// gives too few; the checks report that later.
uint64_t live_counter_read(struct live_counter *counter);
void live_counter_close(struct live_counter *counter);

#endif

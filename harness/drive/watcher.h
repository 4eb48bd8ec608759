// A thread that sleeps a millisecond at a time and notes how late it wakes. It tells a timing check
// how much the machine itself delayed threads.
#ifndef DRIVE_WATCHER_H
#define DRIVE_WATCHER_H

#include "check/recording.h"
#include "platform/thread.h"

#include <stdatomic.h>

// A zeroed struct has not watched. Only the thread touches `late_ms` between start and stop.
struct watcher {
    struct thread *thread;
    atomic_bool should_stop;
    ARRAY_OF(double) late_ms;
    double watched_ms;
};

// If the thread cannot start, nothing is measured, and long gaps are then inconclusive.
void watcher_start(struct watcher *watcher);
// The result is valid until watcher_free.
struct wake_delays watcher_stop(struct watcher *watcher);
void watcher_free(struct watcher *watcher);

#endif

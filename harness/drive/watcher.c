#include "drive/watcher.h"

#include "platform/clock.h"

#include <stdlib.h>

static void watch(void *context)
{
    struct watcher *watcher = context;
    double started = clock_now_ms();
    double asleep_since = started;
    while (!atomic_load(&watcher->should_stop)) {
        clock_sleep_ms(1);
        double now = clock_now_ms();
        if (!ARRAY_PUSH(&watcher->late_ms, now - asleep_since - 1))
            return;
        asleep_since = now;
    }
    watcher->watched_ms = asleep_since - started;
}

void watcher_start(struct watcher *watcher)
{
    watcher->thread = thread_start(watch, watcher);
}

struct wake_delays watcher_stop(struct watcher *watcher)
{
    atomic_store(&watcher->should_stop, true);
    thread_join(watcher->thread);
    watcher->thread = NULL;
    return (struct wake_delays){watcher->late_ms.items, watcher->late_ms.count,
                                watcher->watched_ms};
}

void watcher_free(struct watcher *watcher)
{
    watcher_stop(watcher);
    free(watcher->late_ms.items);
}

#include "drive/watcher.h"

#include "base/clock.h"

#include <stdlib.h>

static void *watch(void *context)
{
    struct watcher *watcher = context;
    double started = clock_now_ms();
    double asleep_since = started;
    while (!atomic_load(&watcher->should_stop)) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        double now = clock_now_ms();
        if (!ARRAY_PUSH(&watcher->late_ms, now - asleep_since - 1))
            return NULL;
        asleep_since = now;
    }
    watcher->watched_ms = asleep_since - started;
    return NULL;
}

void watcher_start(struct watcher *watcher)
{
    watcher->is_running = pthread_create(&watcher->thread, NULL, watch, watcher) == 0;
}

struct lateness watcher_stop(struct watcher *watcher)
{
    atomic_store(&watcher->should_stop, true);
    if (watcher->is_running)
        pthread_join(watcher->thread, NULL);
    watcher->is_running = false;
    return (struct lateness){watcher->late_ms.items, watcher->late_ms.count, watcher->watched_ms};
}

void watcher_free(struct watcher *watcher)
{
    watcher_stop(watcher);
    free(watcher->late_ms.items);
}

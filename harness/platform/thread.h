// Threads, and the monitor with which they share state.
#ifndef PLATFORM_THREAD_H
#define PLATFORM_THREAD_H

// NULL if it cannot start.
struct thread *thread_start(void (*run)(void *context), void *context);
// Waits for its end, and frees it. Takes NULL too.
void thread_join(struct thread *thread);

// A lock with one condition. NULL when memory runs out.
struct monitor *monitor_create(void);
// Takes NULL too.
void monitor_free(struct monitor *monitor);
void monitor_enter(struct monitor *monitor);
void monitor_leave(struct monitor *monitor);
// Leaves, sleeps until a wake, and enters again. It may also return with no wake.
void monitor_wait(struct monitor *monitor);
// Wakes every thread that waits.
void monitor_wake(struct monitor *monitor);

#endif

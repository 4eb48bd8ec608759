// Starts a thread, and waits for its end.
#ifndef PLATFORM_THREAD_H
#define PLATFORM_THREAD_H

// NULL if it cannot start.
struct thread *thread_start(void (*run)(void *context), void *context);
// Waits for its end, and frees it. Takes NULL too.
void thread_join(struct thread *thread);

#endif

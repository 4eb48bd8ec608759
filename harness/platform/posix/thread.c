#include "platform/thread.h"

#include <pthread.h>
#include <stdlib.h>

struct thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *run_thread(void *argument)
{
    struct thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

struct thread *thread_start(void (*run)(void *context), void *context)
{
    struct thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (struct thread){.run = run, .context = context};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(struct thread *thread)
{
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

struct monitor *monitor_create(void)
{
    struct monitor *monitor = malloc(sizeof *monitor);
    if (monitor)
        *monitor = (struct monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_free(struct monitor *monitor)
{
    if (!monitor)
        return;
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void monitor_enter(struct monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void monitor_leave(struct monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(struct monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void monitor_wake(struct monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}

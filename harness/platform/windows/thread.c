#include "platform/thread.h"

#include "platform/windows/win32.h"

struct thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static DWORD WINAPI run_thread(void *argument)
{
    struct thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

struct thread *thread_start(void (*run)(void *context), void *context)
{
    struct thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (struct thread){.run = run, .context = context};
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(struct thread *thread)
{
    if (!thread)
        return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

struct monitor *monitor_create(void)
{
    struct monitor *monitor = malloc(sizeof *monitor);
    if (monitor)
        *monitor = (struct monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return monitor;
}

void monitor_free(struct monitor *monitor)
{
    free(monitor);
}

void monitor_enter(struct monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_leave(struct monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void monitor_wait(struct monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void monitor_wake(struct monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}

#include "host/vm/managed.h"

#include "host/host.h"

#include <errno.h>
#include <time.h>

enum {
    THREAD_STACK_SIZE = 1024 * 1024
};

// Held from managed_world_acquire to managed_world_release.
static pthread_mutex_t world_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool owns_world;

// Guards the list, each thread's state, and changes of managed_stop_requested.
static pthread_mutex_t state_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t thread_halted = PTHREAD_COND_INITIALIZER;
static pthread_cond_t world_restarted = PTHREAD_COND_INITIALIZER;
static managed_thread *threads;
static uint32_t threads_started;
static _Thread_local managed_thread *current;
atomic_bool managed_stop_requested;

static pthread_mutex_t counter_lock = PTHREAD_MUTEX_INITIALIZER;

static void halt_locked(managed_state state)
{
    current->state = state;
    pthread_cond_signal(&thread_halted);
}

static void resume_locked(void)
{
    while (managed_stop_requested && !owns_world)
        pthread_cond_wait(&world_restarted, &state_lock);
    current->state = MANAGED_RUNNING;
}

void managed_park(void)
{
    if (!current)
        return;
    pthread_mutex_lock(&state_lock);
    halt_locked(MANAGED_PARKED);
    resume_locked();
    pthread_mutex_unlock(&state_lock);
}

void managed_block(void)
{
    if (!current)
        return;
    pthread_mutex_lock(&state_lock);
    halt_locked(MANAGED_BLOCKED);
    pthread_mutex_unlock(&state_lock);
}

void managed_unblock(void)
{
    if (!current)
        return;
    pthread_mutex_lock(&state_lock);
    resume_locked();
    pthread_mutex_unlock(&state_lock);
}

void managed_attach(managed_thread *thread, const char *name)
{
    thread->name = name;
    thread->os_id = eventpipe_thread_id();
    thread->state = MANAGED_BLOCKED;
    thread->top = NULL;
    current = thread;

    pthread_mutex_lock(&state_lock);
    thread->index = ++threads_started;
    thread->next = threads;
    threads = thread;
    resume_locked();
    pthread_mutex_unlock(&state_lock);
    HOST_NOTIFY(thread_started, thread);
}

static void detach(void)
{
    HOST_NOTIFY(thread_stopped, current);
    pthread_mutex_lock(&state_lock);
    managed_thread **link = &threads;
    while (*link != current)
        link = &(*link)->next;
    *link = current->next;
    halt_locked(MANAGED_BLOCKED);
    pthread_mutex_unlock(&state_lock);
    current = NULL;
}

static void *thread_main(void *argument)
{
    managed_thread *thread = argument;
    managed_attach(thread, thread->name);
    thread->run(thread->context);
    detach();
    return NULL;
}

int managed_start(managed_thread *thread, const char *name, void (*run)(void *), void *context)
{
    *thread = (managed_thread){.name = name, .run = run, .context = context};
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    error = pthread_create(&thread->handle, &attributes, thread_main, thread);
    pthread_attr_destroy(&attributes);
    return error;
}

void managed_join(managed_thread *thread)
{
    managed_block();
    pthread_join(thread->handle, NULL);
    managed_unblock();
}

void managed_run_on_new_thread(const char *name, void (*run)(void *), void *context)
{
    managed_thread thread;
    if (managed_start(&thread, name, run, context) == 0)
        managed_join(&thread);
    else
        run(context);
}

void managed_enter(managed_frame *frame, managed_method *method)
{
    code_compile(method);
    *frame = (managed_frame){.method = method, .caller = current->top};
    current->top = frame;
    HOST_NOTIFY(method_entered, method);
    managed_safepoint();
}

void managed_leave(managed_frame *frame)
{
    HOST_NOTIFY(method_left, frame->method);
    current->top = frame->caller;
}

uint64_t managed_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void managed_sleep(uint32_t milliseconds)
{
    struct timespec left = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
    managed_block();
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
    managed_unblock();
}

void managed_counter_add(managed_counter *counter, uint32_t amount)
{
    pthread_mutex_lock(&counter_lock);
    counter->value += amount;
    pthread_cond_broadcast(&counter->rose);
    pthread_mutex_unlock(&counter_lock);
}

void managed_counter_wait(managed_counter *counter, uint32_t at_least)
{
    managed_block();
    pthread_mutex_lock(&counter_lock);
    while (counter->value < at_least)
        pthread_cond_wait(&counter->rose, &counter_lock);
    pthread_mutex_unlock(&counter_lock);
    managed_unblock();
}

void managed_world_acquire(void)
{
    managed_block();
    pthread_mutex_lock(&world_lock);
    owns_world = true;
    managed_unblock();
}

bool managed_world_try_acquire(void)
{
    owns_world = pthread_mutex_trylock(&world_lock) == 0;
    return owns_world;
}

void managed_world_release(void)
{
    owns_world = false;
    pthread_mutex_unlock(&world_lock);
}

static bool another_is_running(void)
{
    for (const managed_thread *thread = threads; thread; thread = thread->next) {
        if (thread != current && thread->state == MANAGED_RUNNING)
            return true;
    }
    return false;
}

void managed_world_stop(void)
{
    pthread_mutex_lock(&state_lock);
    managed_stop_requested = true;
    while (another_is_running())
        pthread_cond_wait(&thread_halted, &state_lock);
    pthread_mutex_unlock(&state_lock);
}

void managed_world_restart(void)
{
    pthread_mutex_lock(&state_lock);
    managed_stop_requested = false;
    pthread_mutex_unlock(&state_lock);
    pthread_cond_broadcast(&world_restarted);
}

void managed_visit_threads(void (*visit)(const managed_thread *thread, void *context),
                           void *context)
{
    pthread_mutex_lock(&state_lock);
    for (const managed_thread *thread = threads; thread; thread = thread->next)
        visit(thread, context);
    pthread_mutex_unlock(&state_lock);
}

size_t managed_walk(const managed_thread *thread, uintptr_t *frames, size_t capacity)
{
    size_t count = 0;
    for (const managed_frame *frame = thread->top; frame && count < capacity; frame = frame->caller)
        frames[count++] = frame->method->address + CODE_CALL_OFFSET;
    return count;
}

size_t eventpipe_host_walk_stack(uintptr_t *frames, size_t capacity)
{
    return current ? managed_walk(current, frames, capacity) : 0;
}

// Managed threads, their call stacks, and suspending them all at safepoints ("stopping the world").
//
// A managed thread is running, blocked or parked. Only a running thread changes its stack, and it
// must reach a safepoint soon: there it parks for as long as the world is stopped. Before it waits
// for anything it says that it is blocked, and it cannot run again while the world is stopped. So
// whoever has stopped the world may read every other thread's stack.
#ifndef HOST_MANAGED_H
#define HOST_MANAGED_H

#include "host/vm/code.h"

#include <eventpipe.h>
#include <pthread.h>

typedef struct managed_frame {
    const managed_method *method;
    struct managed_frame *caller;
} managed_frame;

typedef enum {
    MANAGED_BLOCKED,
    MANAGED_RUNNING,
    MANAGED_PARKED,
} managed_state;

typedef struct managed_thread {
    const char *name;
    void (*run)(void *context);
    void *context;

    uint64_t os_id;
    uint32_t index; // counts from 1, in order of starting
    managed_state state;
    managed_frame *top;
    pthread_t handle;
    struct managed_thread *next;
} managed_thread;

// Makes the calling thread a managed one, with no frames.
void managed_attach(managed_thread *thread, const char *name);
// `thread` must stay in place until it is joined. Returns 0 or an errno value.
int managed_start(managed_thread *thread, const char *name, void (*run)(void *), void *context);
void managed_join(managed_thread *thread);
// Runs a function on a new thread and waits for it, or runs it here if no thread can start.
void managed_run_on_new_thread(const char *name, void (*run)(void *), void *context);

// Compiles the method if need be, and is a safepoint.
void managed_enter(managed_frame *frame, managed_method *method);
void managed_leave(managed_frame *frame);

// Runs the rest of the enclosing block inside a managed method.
#define MANAGED_CALL(method)                                                                       \
    managed_frame call_frame __attribute__((cleanup(managed_leave)));                              \
    managed_enter(&call_frame, (method))

extern atomic_bool managed_stop_requested;
void managed_park(void);

static inline void managed_safepoint(void)
{
    if (atomic_load_explicit(&managed_stop_requested, memory_order_relaxed))
        managed_park();
}

// Put these around every wait. They do not nest, and do nothing on a thread that is not managed.
void managed_block(void);
void managed_unblock(void);
void managed_sleep(uint32_t milliseconds);
uint64_t managed_now_ns(void);

// A number that only rises, for threads to wait on. All zero is a valid start, since that is
// PTHREAD_COND_INITIALIZER on Linux.
typedef struct {
    uint32_t value;
    pthread_cond_t rose; // its own, or each thread that starts would wake all the others
} managed_counter;

void managed_counter_add(managed_counter *counter, uint32_t amount);
void managed_counter_wait(managed_counter *counter, uint32_t at_least);

// Acquiring takes the suspension lock, like CoreCLR's thread store lock. Its holder may stop and
// restart the world, and must release the lock.
void managed_world_acquire(void);
bool managed_world_try_acquire(void);
void managed_world_stop(void);
void managed_world_restart(void);
void managed_world_release(void);

// Visits every managed thread. Their states and stacks may be read only while the world is stopped.
void managed_visit_threads(void (*visit)(const managed_thread *thread, void *context),
                           void *context);
// Stores the thread's frames, innermost first, and returns how many it stored.
size_t managed_walk(const managed_thread *thread, uintptr_t *frames, size_t capacity);

#endif

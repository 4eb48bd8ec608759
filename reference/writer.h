// The threads that write events, and how other threads wait for them.
//
// A writer surrounds each write with ep_writer_enter and ep_writer_leave, which are plain stores
// to its own counter. A thread that changes what writers read (a session's bit, a stream's open
// buffer) then calls ep_writers_wait_for_writes: afterwards each write has either finished or will
// see the change. That needs a full barrier between the writer's store and its next load.
// membarrier(2) moves that cost to the waiting thread; without that call, entering is an atomic
// exchange.
#ifndef EP_WRITER_H
#define EP_WRITER_H

#include "eventpipe.h"

#include <stdatomic.h>

typedef enum {
    EP_WRITER_NEW,
    EP_WRITER_REGISTERED,
    EP_WRITER_ENDED, // the thread is running its last destructors
} ep_writer_state;

typedef struct ep_writer {
    atomic_uint enter_leave_count; // odd during a write
    ep_writer_state state;
    bool needs_fence;
    bool has_activity;
    uint64_t thread_id; // 0 until first asked for
    eventpipe_guid activity_id;
    eventpipe_activity *activity;
    struct ep_writer *next;
    struct ep_writer **link;                           // what points at this one
    struct ep_stream *streams[EVENTPIPE_MAX_SESSIONS]; // by slot
} ep_writer;

extern _Thread_local ep_writer ep_this_writer;

int ep_writers_initialize(void);
// Registers the calling thread. If that fails it returns false holding the list's lock, which
// stands in for enter and leave, and the caller must call ep_writers_unlock.
bool ep_writer_register(void);
void ep_writers_unlock(void);
void ep_writers_wait_for_writes(void);
// Makes every writer drop its stream of a session that nobody writes to any more.
void ep_writers_drop_streams(unsigned slot);

static inline unsigned ep_writer_enter(ep_writer *writer)
{
    unsigned entered = atomic_load_explicit(&writer->enter_leave_count, memory_order_relaxed) + 1;
    if (__builtin_expect(writer->needs_fence, 0))
        atomic_exchange(&writer->enter_leave_count, entered);
    else
        atomic_store_explicit(&writer->enter_leave_count, entered, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
    return entered;
}

static inline void ep_writer_leave(ep_writer *writer, unsigned entered)
{
    atomic_store_explicit(&writer->enter_leave_count, entered + 1, memory_order_release);
}

#endif

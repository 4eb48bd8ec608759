// The write path. For an event with no stack and no activity it reads the clock once, and makes
// no other call, allocation, lock or atomic read-modify-write until a buffer is full.
#include "write.h"

#include "buffer.h"
#include "user_events.h"
#include "writer.h"

#include <string.h>

// Each caller gets its own copy, so that try_fast_write loses the code for stacks and activities.
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum {
    PREFETCH_DISTANCE = 512,
    FIRST_WAIT_NS = 50000,
    LONGEST_WAIT_NS = 10000000,
};

typedef struct {
    ep_definition *definition;
    const eventpipe_payload *payload;
    const ep_record_context *context; // may be NULL
    const uintptr_t *frames;
    size_t frame_count;
    ep_session_set sessions_with_stacks;
} entry;

static const eventpipe_payload no_payload;

// Two overlapping moves beat a call for the few bytes that most events have.
ALWAYS_INLINE void copy_payload(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= 4 && size <= 8) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        memcpy(to, from, size);
    }
}

ALWAYS_INLINE size_t record_size(const entry *event, size_t frame_count)
{
    return ep_record_size(event->context != NULL, frame_count, event->payload->size);
}

// Returns the stream's open buffer, if it has one with that much room.
ALWAYS_INLINE ep_buffer *buffer_with_room(ep_stream *stream, size_t size)
{
    ep_buffer *buffer = atomic_load(&stream->open);
    if (UNLIKELY(!buffer))
        return NULL;
    size_t used = atomic_load_explicit(&buffer->used, memory_order_relaxed);
    return UNLIKELY(size > EP_BUFFER_CAPACITY - used) ? NULL : buffer;
}

ALWAYS_INLINE void store_record(ep_buffer *buffer, const entry *event, size_t frame_count,
                                uint64_t timestamp, uint32_t sequence)
{
    size_t payload_size = event->payload->size;
    size_t size = record_size(event, frame_count);
    size_t used = atomic_load_explicit(&buffer->used, memory_order_relaxed);
    uint8_t *at = buffer->records + used;
    __builtin_prefetch(at + PREFETCH_DISTANCE, 1);
    *(ep_record *)at = (ep_record){
        .timestamp = timestamp,
        .definition = event->definition,
        .sequence = sequence,
        .layout = (uint32_t)(payload_size | (event->context ? EP_LAYOUT_HAS_CONTEXT : 0) |
                             frame_count << EP_LAYOUT_FRAMES_SHIFT),
    };
    at += sizeof(ep_record);
    if (event->context) {
        memcpy(at, event->context, sizeof *event->context);
        at += sizeof *event->context;
    }
    if (frame_count) {
        memcpy(at, event->frames, frame_count * sizeof *event->frames);
        at += frame_count * sizeof *event->frames;
    }
    copy_payload(at, event->payload->bytes, payload_size);
    atomic_store_explicit(&buffer->used, used + size, memory_order_release);
}

// Returns false if the session blocks and has no buffer yet.
static bool append(ep_writer *writer, unsigned slot, const entry *event, uint64_t timestamp)
{
    ep_stream *stream = writer->streams[slot];
    if (UNLIKELY(!stream) && ep_user_events_is_open(slot)) {
        const ep_record_context *context = event->context;
        ep_user_events_write(slot, event->definition, event->payload,
                             context ? &context->activity : NULL,
                             context ? &context->related : NULL);
        return true;
    }
    if (UNLIKELY(!stream)) {
        stream = writer->streams[slot] = ep_pool_add_stream(&ep_pools[slot], writer->thread_id);
        if (!stream) {
            atomic_fetch_add(&ep_pools[slot].lost_without_stream, 1);
            return true;
        }
    }
    uint32_t sequence = atomic_load_explicit(&stream->sequence, memory_order_relaxed) + 1;
    if (ep_payload_fits(event->payload)) {
        size_t frames = event->sessions_with_stacks & ep_slot_bit(slot) ? event->frame_count : 0;
        bool try_later = false;
        ep_buffer *buffer = buffer_with_room(stream, record_size(event, frames));
        if (!buffer)
            buffer = ep_pool_add_buffer(&ep_pools[slot], stream, timestamp, &try_later);
        if (try_later)
            return false;
        if (buffer)
            store_record(buffer, event, frames, timestamp, sequence);
    }
    atomic_store_explicit(&stream->sequence, sequence, memory_order_release);
    return true;
}

// A thread that cannot be registered cannot own buffers either.
static bool register_or_count_loss(const ep_definition *definition)
{
    if (ep_writer_register())
        return true;
    for (ep_session_set rest = atomic_load(&definition->sessions); rest; rest &= rest - 1)
        atomic_fetch_add(&ep_pools[__builtin_ctzll(rest)].lost_without_stream, 1);
    ep_writers_unlock();
    return false;
}

// Writes to those of `sessions` that listen, and returns the ones that have to be tried again.
static ep_session_set write_to_sessions(ep_writer *writer, const entry *event,
                                        ep_session_set sessions)
{
    // The clock is read between enter and leave, so a drainer that has waited for the writers has
    // seen every event stamped before it began.
    unsigned entered = ep_writer_enter(writer);
    uint64_t timestamp = ep_now();
    ep_session_set blocked = 0;
    for (sessions &= atomic_load(&event->definition->sessions); sessions;
         sessions &= sessions - 1) {
        unsigned slot = (unsigned)__builtin_ctzll(sessions);
        if (UNLIKELY(!append(writer, slot, event, timestamp)))
            blocked |= ep_slot_bit(slot);
    }
    ep_writer_leave(writer, entered);
    return blocked;
}

// The drainer waits for ep_writer_leave, so a writer may wait only after it. There the pool may be
// destroyed at any time, which is why it sleeps and does not wait for a signal from the pool.
static void wait_for_buffers(const entry *event, ep_session_set blocked)
{
    for (long wait_ns = FIRST_WAIT_NS; blocked;) {
        nanosleep(&(struct timespec){.tv_nsec = wait_ns}, NULL);
        blocked = write_to_sessions(&ep_this_writer, event, blocked);
        wait_ns = wait_ns < LONGEST_WAIT_NS / 2 ? wait_ns * 2 : LONGEST_WAIT_NS;
    }
}

static void write_entry(const entry *event)
{
    if (ep_this_writer.state != EP_WRITER_REGISTERED && !register_or_count_loss(event->definition))
        return;
    ep_session_set blocked = write_to_sessions(&ep_this_writer, event, UINT64_MAX);
    if (blocked)
        wait_for_buffers(event, blocked);
}

// The usual event goes to one session and fits the open buffer. For any other this does nothing and
// returns false. A thread that is not registered yet has no stream, so it needs no test of its own.
ALWAYS_INLINE bool try_fast_write(ep_writer *writer, const entry *event)
{
    unsigned entered = ep_writer_enter(writer);
    ep_session_set sessions = atomic_load(&event->definition->sessions);
    bool is_one = sessions && !(sessions & (sessions - 1));
    ep_stream *stream = is_one ? writer->streams[__builtin_ctzll(sessions)] : NULL;
    ep_buffer *buffer = stream && ep_payload_fits(event->payload)
                            ? buffer_with_room(stream, record_size(event, 0))
                            : NULL;
    if (!UNLIKELY(!buffer)) {
        uint32_t sequence = atomic_load_explicit(&stream->sequence, memory_order_relaxed) + 1;
        store_record(buffer, event, 0, ep_now(), sequence);
        atomic_store_explicit(&stream->sequence, sequence, memory_order_release);
    }
    ep_writer_leave(writer, entered);
    return buffer != NULL;
}

static __attribute__((noinline)) void write_slowly(ep_definition *definition,
                                                   const eventpipe_payload *payload,
                                                   const eventpipe_guid *activity,
                                                   const eventpipe_guid *related)
{
    const ep_writer *writer = &ep_this_writer;
    ep_record_context context = {
        .thread_id = eventpipe_thread_id(),
        .activity = activity ? *activity : writer->activity_id,
        .related = related ? *related : (eventpipe_guid){{0}},
    };
    uintptr_t frames[EVENTPIPE_MAX_FRAMES];
    entry event = {
        .definition = definition,
        .payload = payload,
        .context = activity || related || writer->has_activity ? &context : NULL,
        .frames = frames,
        .sessions_with_stacks = atomic_load(&definition->sessions_with_stacks),
    };
    // Outside enter and leave, because the host may block here.
    if (event.sessions_with_stacks)
        event.frame_count = eventpipe_host_walk_stack(frames, EVENTPIPE_MAX_FRAMES);
    if (event.frame_count > EVENTPIPE_MAX_FRAMES)
        event.frame_count = EVENTPIPE_MAX_FRAMES;
    write_entry(&event);
}

void eventpipe_write_with_activity(const eventpipe_event *event, const eventpipe_payload *payload,
                                   const eventpipe_guid *activity, const eventpipe_guid *related)
{
    if (UNLIKELY(!__atomic_load_n(&event->enabled, __ATOMIC_ACQUIRE)))
        return;
    ep_definition *definition = event->definition;
    ep_writer *writer = &ep_this_writer;
    if (!payload)
        payload = &no_payload;
    if (activity || related || writer->has_activity ||
        atomic_load_explicit(&definition->sessions_with_stacks, memory_order_relaxed) ||
        !try_fast_write(writer, &(entry){.definition = definition, .payload = payload}))
        write_slowly(definition, payload, activity, related);
}

void ep_write_for_thread(const eventpipe_event *event, const eventpipe_payload *payload,
                         uint64_t thread_id, const uintptr_t *frames, size_t frame_count)
{
    if (!__atomic_load_n(&event->enabled, __ATOMIC_ACQUIRE))
        return;
    write_entry(&(entry){
        .definition = event->definition,
        .payload = payload,
        .context = &(ep_record_context){.thread_id = thread_id},
        .frames = frames,
        .frame_count = frame_count < EVENTPIPE_MAX_FRAMES ? frame_count : EVENTPIPE_MAX_FRAMES,
        .sessions_with_stacks = UINT64_MAX,
    });
}

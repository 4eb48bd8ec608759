// Where events wait between being written and being drained.
//
// A session has one pool, which limits its memory. Each thread that writes to the session has one
// stream: a queue of buffers that the thread appends to and that one drainer reads. The drainer is
// the thread that moves events from the buffers into the trace (drain.h).
//
//     stream->oldest                        stream->open
//        [ drained | records ] -> [ records ] -> [ records | free ]
//
// Appending takes no lock. The pool's lock is taken only to add or remove a buffer or a stream.
#ifndef EP_BUFFER_H
#define EP_BUFFER_H

#include "provider.h"
#include "system.h"

enum {
    EP_BUFFER_SIZE = 100 * 1024,
    EP_CACHE_LINE = 128,
};

// Followed by an ep_record_context if it has one, the frames and the payload, padded to 8 bytes.
typedef struct {
    _Alignas(8) uint64_t timestamp;
    ep_definition *definition;
    uint32_t sequence;
    uint32_t layout;
} ep_record;

// The parts of `shape`. Bit fields would make the writer load from a line that is not in cache.
enum {
    EP_LAYOUT_PAYLOAD_MASK = 0x1FFFF,
    EP_LAYOUT_HAS_CONTEXT = 0x20000,
    EP_LAYOUT_FRAMES_SHIFT = 24,
};

// Left out for the usual event: one about the writing thread, outside any activity.
typedef struct {
    uint64_t thread_id;
    eventpipe_guid activity;
    eventpipe_guid related;
} ep_record_context;

static inline size_t ep_record_size(bool has_context, size_t frame_count, size_t payload_size)
{
    size_t size = sizeof(ep_record) + (has_context ? sizeof(ep_record_context) : 0) +
                  frame_count * sizeof(uintptr_t) + payload_size;
    return (size + 7) & ~(size_t)7;
}

typedef struct ep_buffer {
    atomic_size_t used; // the writer's release store publishes a record
    _Atomic(struct ep_buffer *) next;
    uint64_t opened_at; // the timestamp of its first record
    bool is_reclaimed;
    _Alignas(8) uint8_t records[];
} ep_buffer;

#define EP_BUFFER_CAPACITY (EP_BUFFER_SIZE - sizeof(ep_buffer))

typedef struct ep_stream {
    // Written by the writing thread. `sequence` counts lost events too, and is stored after the
    // record.
    _Atomic(ep_buffer *) open;
    _Atomic uint32_t sequence;
    uint8_t padding_after_writer[EP_CACHE_LINE]; // against false sharing

    uint64_t thread_id;
    atomic_bool thread_ended;
    _Atomic(ep_buffer *) oldest;
    ep_buffer *newest;
    struct ep_stream *next;

    // Used only by the drainer.
    size_t read;       // offset into `oldest`
    size_t readable;   // `used` when last looked at
    uint32_t reported; // the highest sequence number that the trace accounts for
    uint64_t first_timestamp;
    struct ep_stream *next_waiting;
    uint8_t padding_after_drainer[EP_CACHE_LINE];
} ep_stream;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t drainer_needed;
    size_t budget;      // in buffers
    atomic_size_t held; // by streams
    ep_buffer *spares;
    size_t spare_count;
    _Atomic(ep_stream *) streams;
    _Atomic uint32_t lost_without_stream;
    bool blocking;
    bool has_backlog; // buffers have filled since the drainer last waited; a busy one misses the
                      // signal
    atomic_bool draining; // a thread streams the session
    atomic_bool closing;
} ep_pool;

// By slot. A writer may use one only while it has seen the slot's bit since ep_writer_enter.
extern ep_pool ep_pools[EVENTPIPE_MAX_SESSIONS];

void ep_pool_open(ep_pool *pool, uint32_t megabytes, bool blocking);
void ep_pool_destroy(ep_pool *pool);

// For writers. Both return NULL when the event has to be dropped, unless `try_later` is set.
ep_stream *ep_pool_add_stream(ep_pool *pool, uint64_t thread_id);
ep_buffer *ep_pool_add_buffer(ep_pool *pool, ep_stream *stream, uint64_t timestamp,
                              bool *try_later);

// Sleeps until the deadline or until enough buffers are full. False after ep_pool_end_waiting.
bool ep_pool_wait(ep_pool *pool, uint64_t deadline);
void ep_pool_end_waiting(ep_pool *pool);

// The rest is for the drainer.

// Takes back the open buffers of idle threads, so that they do not hold the budget for ever.
// Returns whether there is anything to drain or to free; if so, call ep_writers_wait_for_writes
// next.
bool ep_pool_begin_drain(ep_pool *pool);
void ep_pool_remove_stream(ep_pool *pool, ep_stream *stream);
// Frees the buffers that are used up, and returns the oldest record or NULL.
const ep_record *ep_stream_refill(ep_pool *pool, ep_stream *stream);

static inline const ep_record *ep_stream_peek(ep_pool *pool, ep_stream *stream)
{
    if (stream->read == stream->readable)
        return ep_stream_refill(pool, stream);
    const ep_buffer *oldest = atomic_load_explicit(&stream->oldest, memory_order_relaxed);
    return (const ep_record *)(oldest->records + stream->read);
}

#endif

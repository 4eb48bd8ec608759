// A drain picks a time, and writes each thread's events up to that time as one batch. Batches go in
// the order of their first events, so each of those precedes all that follows it: it is "sorted".
// So are all the events of the last batch. A live reader holds an event back until a later one is
// sorted or a sequence point comes, so a session that becomes idle after several batches gets one.
#include "drain.h"

#include "writer.h"

enum {
    // A reader has to hold the events between two sequence points in order to sort them.
    SEQUENCE_POINT_BYTES = 10 * 1024 * 1024,
    // Stands for the threads that had no memory for a stream. No real thread has it.
    NO_THREAD = 0,
};

static void write_batch(ep_drainer *drainer, ep_stream *stream, uint64_t until)
{
    ep_nettrace_event event = {.capture_thread_id = stream->thread_id, .sorted = true};
    for (const ep_record *record;
         (record = ep_stream_peek(drainer->pool, stream)) && record->timestamp <= until;) {
        const ep_record_context *context = (const ep_record_context *)(record + 1);
        bool has_context = record->layout & EP_LAYOUT_HAS_CONTEXT;
        event.definition = record->definition;
        event.timestamp = record->timestamp;
        event.sequence = stream->reported = record->sequence;
        event.context = has_context ? context : NULL;
        event.frames = (const uintptr_t *)(context + has_context);
        event.frame_count = record->layout >> EP_LAYOUT_FRAMES_SHIFT;
        event.payload = (const uint8_t *)(event.frames + event.frame_count);
        event.payload_size = record->layout & EP_LAYOUT_PAYLOAD_MASK;
        ep_nettrace_add_event(drainer->trace, &event);
        event.sorted = !stream->next_waiting;

        size_t size = ep_record_size(has_context, event.frame_count, event.payload_size);
        stream->read += size;
        drainer->bytes_since_sequence_point += size;
    }
}

// Links the streams that have an event up to `until`, earliest first, and counts them.
static ep_stream *order_streams(ep_pool *pool, uint64_t until, size_t *count)
{
    ep_stream *first = NULL;
    *count = 0;
    for (ep_stream *stream = atomic_load(&pool->streams); stream; stream = stream->next) {
        const ep_record *record = ep_stream_peek(pool, stream);
        if (!record || record->timestamp > until)
            continue;
        stream->first_timestamp = record->timestamp;
        ep_stream **place = &first;
        while (*place && (*place)->first_timestamp < stream->first_timestamp)
            place = &(*place)->next_waiting;
        stream->next_waiting = *place;
        *place = stream;
        ++*count;
    }
    return first;
}

// Brings `until` forward, if the backlog is too large to go between two sequence points.
static uint64_t limit_backlog(const ep_stream *waiting, size_t count, uint64_t until)
{
    for (; waiting; waiting = waiting->next_waiting) {
        size_t share = SEQUENCE_POINT_BYTES / EP_BUFFER_SIZE / count + 1;
        const ep_buffer *buffer = atomic_load(&waiting->oldest);
        for (; buffer && share; share--)
            buffer = atomic_load(&buffer->next);
        if (buffer && buffer->opened_at < until)
            until = buffer->opened_at;
    }
    return until;
}

void ep_drain_sequence_point(ep_drainer *drainer, uint64_t timestamp)
{
    ep_pool *pool = drainer->pool;
    ep_nettrace_begin_sequence_point(drainer->trace, timestamp);
    for (ep_stream *stream = atomic_load(&pool->streams); stream; stream = stream->next) {
        // A reader counts as lost whatever it has not seen up to this number, so the number must
        // stop short of the waiting events. The counter is read first, since it follows them.
        uint32_t attempted = atomic_load(&stream->sequence);
        const ep_record *waiting = ep_stream_peek(pool, stream);
        if (waiting)
            stream->reported = waiting->sequence - 1;
        else if (attempted != stream->reported - 1) // it may lag the last record by one
            stream->reported = attempted;
        ep_nettrace_add_thread(drainer->trace, stream->thread_id, stream->reported);
    }
    uint32_t lost = atomic_load(&pool->lost_without_stream);
    if (lost)
        ep_nettrace_add_thread(drainer->trace, NO_THREAD, lost);
    ep_nettrace_end_sequence_point(drainer->trace);
    drainer->bytes_since_sequence_point = 0;
    drainer->reader_may_hold_events = false;
}

static void remove_ended_streams(ep_drainer *drainer, uint64_t now)
{
    for (ep_stream *stream = atomic_load(&drainer->pool->streams), *next; stream; stream = next) {
        next = stream->next;
        if (!atomic_load(&stream->thread_ended) || ep_stream_peek(drainer->pool, stream))
            continue;
        // Only a sequence point can show that a thread's last events were lost.
        if (atomic_load(&stream->sequence) != stream->reported)
            ep_drain_sequence_point(drainer, now);
        ep_pool_remove_stream(drainer->pool, stream);
    }
}

void ep_drain(ep_drainer *drainer)
{
    if (!ep_pool_begin_drain(drainer->pool) && !drainer->reader_may_hold_events)
        return;
    uint64_t now = ep_now();
    ep_writers_wait_for_writes();

    uint64_t until;
    do {
        size_t count;
        ep_stream *waiting = order_streams(drainer->pool, now, &count);
        until = limit_backlog(waiting, count, now);
        for (; waiting; waiting = waiting->next_waiting)
            write_batch(drainer, waiting, until);
        bool became_idle = drainer->reader_may_hold_events && count == 0;
        drainer->reader_may_hold_events = count > 1;
        if (until < now || became_idle ||
            drainer->bytes_since_sequence_point >= SEQUENCE_POINT_BYTES)
            ep_drain_sequence_point(drainer, until);
    } while (until < now && !ep_nettrace_error(drainer->trace));
    remove_ended_streams(drainer, now);
    ep_nettrace_flush(drainer->trace);
}

// The stream is "Nettrace", a counted "!FastSerialization.1", a Trace object, blocks, and a 1.
//
//     object  5, 5, 1, u32 version, u32 oldest reader, u32 length, type name, 6, body, 6
//     block   an object whose body is: u32 size, zeros up to a multiple of 4 in the file, content
//
// Metadata, stacks and events are gathered in three blocks and written in that order, so that
// whatever an event refers to precedes it.
#include "nettrace.h"

#include "patch.h"
#include "stack_table.h"

#include <string.h>
#include <unistd.h>

enum {
    TAG_NULL = 1,
    TAG_BEGIN_OBJECT = 5,
    TAG_END_OBJECT = 6,
    TRACE_VERSION = 4,
    BLOCK_VERSION = 2,

    BLOCK_SIZE = 100 * 1024,
    FRAMING_ROOM = 64, // in front of a block's content, so that one write takes the whole object
    EVENT_BLOCK_HEADER_SIZE = 20,
    STACK_BLOCK_HEADER_SIZE = 8,
    SEQUENCE_POINT_THREAD_SIZE = 12,
    MAX_EVENT_HEADER_SIZE = 96,
    BLOCK_HAS_COMPRESSED_HEADERS = 1,
};

// The first byte of a compressed header says which fields differ from the previous event's.
enum {
    HAS_METADATA_ID = 1,
    HAS_CAPTURE_THREAD = 2, // and the sequence number's jump, and the processor
    HAS_THREAD = 4,
    HAS_STACK = 8,
    HAS_ACTIVITY = 16,
    HAS_RELATED_ACTIVITY = 32,
    IS_SORTED = 64,
    HAS_PAYLOAD_SIZE = 128,
};

#define UNKNOWN_PROCESSOR UINT32_MAX

typedef struct {
    size_t size; // of the content; 0 when the block is empty
    uint8_t bytes[FRAMING_ROOM + BLOCK_SIZE + 1];
} block;

// What the previous event of the block had. It is all zero at the start of a block.
typedef struct {
    uint32_t metadata_id;
    uint32_t sequence;
    uint32_t stack_id;
    size_t payload_size;
    uint64_t capture_thread_id;
    uint64_t timestamp;
    ep_record_context context;
} event_header;

typedef struct {
    event_header previous;
    uint64_t earliest;
    uint64_t latest;
    block block;
} event_block;

struct ep_nettrace {
    int descriptor;
    unsigned slot;
    int error;
    unsigned misalignment; // the file offset modulo 4
    struct timespec started_utc;
    uint64_t started;
    uint64_t sequence_point_time;
    uint32_t last_metadata_id;
    uint32_t last_stack_id;
    uint32_t stacks_in_block;
    event_block metadata;
    event_block events;
    block stacks; // holds a sequence point too, when no stack is waiting
    ep_stack_table known_stacks;
};

ep_nettrace *ep_nettrace_create(int descriptor, unsigned slot)
{
    // The blocks are left untouched, so that a quiet session costs few pages.
    ep_nettrace *trace = ep_system.allocate(sizeof *trace);
    if (!trace)
        return NULL;
    memset(trace, 0, offsetof(ep_nettrace, metadata));
    trace->metadata.block.size = trace->events.block.size = trace->stacks.size = 0;
    ep_stack_table_clear(&trace->known_stacks);
    trace->descriptor = descriptor;
    trace->slot = slot;
    clock_gettime(CLOCK_REALTIME, &trace->started_utc);
    trace->started = ep_now();
    return trace;
}

void ep_nettrace_destroy(ep_nettrace *trace)
{
    ep_release(trace);
}

int ep_nettrace_error(const ep_nettrace *trace)
{
    return trace->error;
}

static void emit(ep_nettrace *trace, const uint8_t *bytes, size_t size)
{
    if (!trace->error)
        trace->error = ep_write_all(EVENTPIPE_CHANNEL_TRACE, trace->descriptor, bytes, size);
    trace->misalignment = (unsigned)((trace->misalignment + size) % 4);
}

static void put_counted(eventpipe_payload *out, const char *text)
{
    eventpipe_put_u32(out, (uint32_t)strlen(text));
    eventpipe_put_bytes(out, text, strlen(text));
}

static void put_object_start(eventpipe_payload *out, const char *type, uint32_t version)
{
    eventpipe_put_bytes(out, (uint8_t[]){TAG_BEGIN_OBJECT, TAG_BEGIN_OBJECT, TAG_NULL}, 3);
    eventpipe_put_u32(out, version);
    eventpipe_put_u32(out, version);
    put_counted(out, type);
    eventpipe_put_u8(out, TAG_END_OBJECT);
}

static void put_calendar_time(eventpipe_payload *out, const struct timespec *time)
{
    struct tm utc = {0};
    gmtime_r(&time->tv_sec, &utc);
    const long parts[] = {utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_wday, utc.tm_mday,
                          utc.tm_hour,        utc.tm_min,     utc.tm_sec,  time->tv_nsec / 1000000};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        eventpipe_put_u16(out, (uint16_t)parts[i]);
}

void ep_nettrace_write_header(ep_nettrace *trace, uint64_t sampling_interval_ns)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    EVENTPIPE_PAYLOAD(out, 128);
    eventpipe_put_bytes(&out, "Nettrace", 8);
    put_counted(&out, "!FastSerialization.1");
    put_object_start(&out, "Trace", TRACE_VERSION);
    put_calendar_time(&out, &trace->started_utc);
    eventpipe_put_u64(&out, trace->started);
    eventpipe_put_u64(&out, EP_SECOND);
    eventpipe_put_u32(&out, sizeof(uintptr_t));
    eventpipe_put_u32(&out, (uint32_t)getpid());
    eventpipe_put_u32(&out, processors > 0 ? (uint32_t)processors : 1);
    eventpipe_put_u32(&out, (uint32_t)sampling_interval_ns); // the format has only 32 bits
    eventpipe_put_u8(&out, TAG_END_OBJECT);
    emit(trace, out.bytes, out.size);
}

static eventpipe_payload content_at(block *pending, size_t offset)
{
    return (eventpipe_payload){pending->bytes + FRAMING_ROOM, BLOCK_SIZE, offset};
}

static void write_block(ep_nettrace *trace, block *pending, const char *type)
{
    EVENTPIPE_PAYLOAD(framing, FRAMING_ROOM);
    put_object_start(&framing, type, BLOCK_VERSION);
    eventpipe_put_u32(&framing, (uint32_t)pending->size);
    while ((trace->misalignment + framing.size) % 4)
        eventpipe_put_u8(&framing, 0);

    uint8_t *start = pending->bytes + FRAMING_ROOM - framing.size;
    memcpy(start, framing.bytes, framing.size);
    pending->bytes[FRAMING_ROOM + pending->size] = TAG_END_OBJECT;
    emit(trace, start, framing.size + pending->size + 1);
    pending->size = 0;
}

static void flush_events(ep_nettrace *trace, event_block *events, const char *type)
{
    if (!events->block.size)
        return;
    eventpipe_payload header = content_at(&events->block, 0);
    eventpipe_put_u16(&header, EVENT_BLOCK_HEADER_SIZE);
    eventpipe_put_u16(&header, BLOCK_HAS_COMPRESSED_HEADERS);
    eventpipe_put_u64(&header, events->earliest);
    eventpipe_put_u64(&header, events->latest);
    write_block(trace, &events->block, type);
}

static void flush_stacks(ep_nettrace *trace)
{
    if (!trace->stacks.size)
        return;
    eventpipe_payload header = content_at(&trace->stacks, 0);
    eventpipe_put_u32(&header, trace->last_stack_id - trace->stacks_in_block + 1);
    eventpipe_put_u32(&header, trace->stacks_in_block);
    trace->stacks_in_block = 0;
    write_block(trace, &trace->stacks, "StackBlock");
}

void ep_nettrace_flush(ep_nettrace *trace)
{
    flush_events(trace, &trace->metadata, "MetadataBlock");
    flush_stacks(trace);
    flush_events(trace, &trace->events, "EventBlock");
}

// Returns where the next event goes, with room for any header and this payload.
static inline uint8_t *make_room(ep_nettrace *trace, event_block *events, uint64_t timestamp,
                                 size_t payload_size)
{
    if (events->block.size + MAX_EVENT_HEADER_SIZE + payload_size > BLOCK_SIZE)
        ep_nettrace_flush(trace);
    if (!events->block.size) {
        events->block.size = EVENT_BLOCK_HEADER_SIZE;
        events->previous = (event_header){0};
        events->earliest = events->latest = timestamp;
    }
    if (timestamp < events->earliest)
        events->earliest = timestamp;
    if (timestamp > events->latest)
        events->latest = timestamp;
    return events->block.bytes + FRAMING_ROOM + events->block.size;
}

static inline void end_event(event_block *events, uint8_t *at, const uint8_t *payload, size_t size)
{
    if (size)
        memcpy(at, payload, size);
    events->block.size = (size_t)(at - events->block.bytes) + size - FRAMING_ROOM;
}

static inline uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static uint32_t write_metadata(ep_nettrace *trace, const ep_definition *definition,
                               uint64_t timestamp)
{
    event_block *metadata = &trace->metadata;
    size_t size = 4 + definition->metadata.size;
    uint8_t *at = make_room(trace, metadata, timestamp, size);
    *at++ = IS_SORTED | HAS_PAYLOAD_SIZE;
    at = put_varint(at, timestamp - metadata->previous.timestamp);
    at = put_varint(at, size);
    metadata->previous.timestamp = timestamp;
    eventpipe_put_u32(&(eventpipe_payload){at, 4, 0}, ++trace->last_metadata_id);
    end_event(metadata, at + 4, definition->metadata.bytes, definition->metadata.size);
    return trace->last_metadata_id;
}

static uint32_t intern_stack(ep_nettrace *trace, const uintptr_t *frames, size_t count)
{
    uint32_t id =
        ep_stack_table_intern(&trace->known_stacks, frames, count, trace->last_stack_id + 1);
    if (id <= trace->last_stack_id)
        return id;

    size_t size = count * sizeof *frames;
    if (trace->stacks.size + 4 + size > BLOCK_SIZE)
        flush_stacks(trace);
    eventpipe_payload out = content_at(
        &trace->stacks, trace->stacks.size ? trace->stacks.size : STACK_BLOCK_HEADER_SIZE);
    eventpipe_put_u32(&out, (uint32_t)size);
    for (size_t i = 0; i < count; i++)
        eventpipe_put_pointer(&out, frames[i]);
    trace->stacks.size = out.size;
    trace->stacks_in_block++;
    return trace->last_stack_id = id;
}

static inline uint8_t *put_changed_guid(uint8_t *at, eventpipe_guid *previous,
                                        const eventpipe_guid *id, unsigned *flags, unsigned flag)
{
    if (memcmp(previous, id, sizeof *id) == 0)
        return at;
    *flags |= flag;
    *previous = *id;
    memcpy(at, id, sizeof *id);
    return at + sizeof *id;
}

static inline uint8_t *put_header(uint8_t *start, event_header *previous,
                                  const ep_nettrace_event *event, uint32_t metadata_id,
                                  uint32_t stack_id)
{
    static const ep_record_context no_context;
    const ep_record_context *context = event->context ? event->context : &no_context;
    uint64_t thread_id = event->context ? context->thread_id : event->capture_thread_id;
    unsigned flags = event->sorted ? IS_SORTED : 0;
    uint8_t *at = start + 1;

    if (metadata_id != previous->metadata_id) {
        flags |= HAS_METADATA_ID;
        at = put_varint(at, previous->metadata_id = metadata_id);
    }
    uint32_t jump = event->sequence - previous->sequence - 1;
    if (jump || event->capture_thread_id != previous->capture_thread_id) {
        flags |= HAS_CAPTURE_THREAD;
        at = put_varint(at, jump);
        at = put_varint(at, previous->capture_thread_id = event->capture_thread_id);
        at = put_varint(at, UNKNOWN_PROCESSOR);
    }
    previous->sequence = event->sequence;
    if (thread_id != previous->context.thread_id) {
        flags |= HAS_THREAD;
        at = put_varint(at, previous->context.thread_id = thread_id);
    }
    if (stack_id != previous->stack_id) {
        flags |= HAS_STACK;
        at = put_varint(at, previous->stack_id = stack_id);
    }
    // Time goes back between two threads' batches; the difference wraps, as the reader's sum does.
    at = put_varint(at, event->timestamp - previous->timestamp);
    previous->timestamp = event->timestamp;
    at =
        put_changed_guid(at, &previous->context.activity, &context->activity, &flags, HAS_ACTIVITY);
    at = put_changed_guid(at, &previous->context.related, &context->related, &flags,
                          HAS_RELATED_ACTIVITY);
    if (event->payload_size != previous->payload_size) {
        flags |= HAS_PAYLOAD_SIZE;
        at = put_varint(at, previous->payload_size = event->payload_size);
    }
    *start = (uint8_t)flags;
    return at;
}

void ep_nettrace_add_event(ep_nettrace *trace, const ep_nettrace_event *event)
{
    uint32_t *metadata_id = &event->definition->metadata_ids[trace->slot];
    if (!*metadata_id)
        *metadata_id = write_metadata(trace, event->definition, event->timestamp);
    uint32_t stack_id =
        event->frame_count ? intern_stack(trace, event->frames, event->frame_count) : 0;

    event_block *events = &trace->events;
    uint8_t *at = make_room(trace, events, event->timestamp, event->payload_size);
    at = put_header(at, &events->previous, event, *metadata_id, stack_id);
    end_event(events, at, event->payload, event->payload_size);
}

// Content: u64 timestamp, u32 count, then for each thread its u64 id and u32 sequence number.
void ep_nettrace_begin_sequence_point(ep_nettrace *trace, uint64_t timestamp)
{
    ep_nettrace_flush(trace);
    // Stack ids do not reach across a sequence point.
    ep_stack_table_clear(&trace->known_stacks);
    trace->last_stack_id = 0;

    eventpipe_payload out = content_at(&trace->stacks, 0);
    eventpipe_put_u64(&out, trace->sequence_point_time = timestamp);
    ep_reserve_u32(&out);
    trace->stacks.size = out.size;
}

void ep_nettrace_add_thread(ep_nettrace *trace, uint64_t thread_id, uint32_t sequence)
{
    if (trace->stacks.size + SEQUENCE_POINT_THREAD_SIZE > BLOCK_SIZE) {
        ep_nettrace_end_sequence_point(trace);
        ep_nettrace_begin_sequence_point(trace, trace->sequence_point_time);
    }
    eventpipe_payload out = content_at(&trace->stacks, trace->stacks.size);
    eventpipe_put_u64(&out, thread_id);
    eventpipe_put_u32(&out, sequence);
    trace->stacks.size = out.size;
}

void ep_nettrace_end_sequence_point(ep_nettrace *trace)
{
    eventpipe_payload out = content_at(&trace->stacks, trace->stacks.size);
    size_t count_at = sizeof(uint64_t);
    ep_patch_u32(&out, count_at, (out.size - count_at - 4) / SEQUENCE_POINT_THREAD_SIZE);
    write_block(trace, &trace->stacks, "SPBlock");
}

void ep_nettrace_write_end(ep_nettrace *trace)
{
    ep_nettrace_flush(trace);
    emit(trace, (uint8_t[]){TAG_NULL}, 1);
}

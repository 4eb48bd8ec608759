// Events. A compressed header is a byte of flags, the fields that they name, and the time since the
// event before; whatever it leaves out is unchanged, so only what changed is looked up again.
#include "nettrace/state.h"

#include <stdlib.h>

enum row_flags {
    HAS_METADATA_ID = 0x01,
    HAS_CAPTURE_THREAD = 0x02,
    HAS_THREAD = 0x04,
    HAS_STACK_ID = 0x08,
    HAS_ACTIVITY = 0x10, // in format 6, a label list
    HAS_RELATED_ACTIVITY = 0x20,
    IS_SORTED = 0x40,
    HAS_PAYLOAD_SIZE = 0x80,
    ALL_REFERENCES = 0x3f,
};

#define HOT static inline __attribute__((always_inline))

// Relies on INPUT_SLACK. A number of more than ten bytes sets `overlong`.
HOT uint64_t take_varuint(const uint8_t **at, bool *overlong)
{
    uint64_t value = *(*at)++;
    if (value < 0x80)
        return value;
    value &= 0x7f;
    for (unsigned shift = 7; shift < 70; shift += 7) {
        uint64_t byte = *(*at)++;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    *overlong = true;
    return 0;
}

HOT void take_guid(const uint8_t **at, struct nettrace_guid *guid)
{
    memcpy(guid, *at, sizeof *guid);
    *at += sizeof *guid;
}

static bool reject_row(struct nettrace_reader *reader, bool overlong)
{
    if (overlong)
        return reader_damaged(reader, NETTRACE_FRAMING, reader->event.offset,
                              "this event's header has a number of more than ten bytes");
    if (reader->block.missing > 0)
        return reader_cut_short(reader, reader->event.offset);
    return reader_damaged(reader, NETTRACE_FRAMING, reader->event.offset,
                          "this event runs past the end of its block");
}

HOT bool read_compressed_row(struct nettrace_reader *reader, unsigned *changed)
{
    struct nettrace_event *event = &reader->event;
    struct row *row = &reader->row;
    const uint8_t *at = reader->block.content.at;
    const uint8_t *end = reader->block.content.end;
    bool overlong = false;
    unsigned flags = *at++;
    if (flags & HAS_METADATA_ID)
        row->metadata_id = (uint32_t)take_varuint(&at, &overlong);
    event->sequence++;
    if (flags & HAS_CAPTURE_THREAD) {
        event->sequence += (uint32_t)take_varuint(&at, &overlong);
        row->capture_thread = take_varuint(&at, &overlong);
        event->processor = (uint32_t)take_varuint(&at, &overlong);
    }
    if (flags & HAS_THREAD)
        row->thread = take_varuint(&at, &overlong);
    if (flags & HAS_STACK_ID)
        row->stack_id = (uint32_t)take_varuint(&at, &overlong);
    event->timestamp += take_varuint(&at, &overlong);
    if (flags & (HAS_ACTIVITY | HAS_RELATED_ACTIVITY)) {
        bool has_label_lists = reader->summary.header.format == 6;
        if ((flags & HAS_ACTIVITY) && has_label_lists)
            row->label_list_id = (uint32_t)take_varuint(&at, &overlong);
        if ((flags & HAS_ACTIVITY) && !has_label_lists)
            take_guid(&at, &event->activity);
        if ((flags & HAS_RELATED_ACTIVITY) && !has_label_lists)
            take_guid(&at, &event->related_activity);
    }
    if (flags & HAS_PAYLOAD_SIZE)
        event->payload_size = (uint32_t)take_varuint(&at, &overlong);
    event->is_sorted = flags & IS_SORTED;
    if (at > end || overlong || event->payload_size > (size_t)(end - at))
        return reject_row(reader, overlong && at <= end);
    event->payload = at;
    reader->block.content.at = at + event->payload_size;
    *changed = flags;
    return true;
}

static bool read_plain_row(struct nettrace_reader *reader)
{
    struct nettrace_event *event = &reader->event;
    struct row *row = &reader->row;
    struct cursor bytes = reader->block.content;
    bool is_v6 = reader->summary.header.format == 6;
    cursor_u32(&bytes); // the row's size, which writers count in different ways
    uint32_t word = cursor_u32(&bytes);
    row->metadata_id = word & INT32_MAX;
    // The runtime and TraceEvent both use the high bit to mean "not sorted".
    event->is_sorted = word <= INT32_MAX;
    event->sequence = cursor_u32(&bytes);
    row->thread = cursor_u64(&bytes);
    row->capture_thread = cursor_u64(&bytes);
    event->processor = cursor_u32(&bytes);
    row->stack_id = cursor_u32(&bytes);
    event->timestamp = cursor_u64(&bytes);
    if (is_v6) {
        row->label_list_id = cursor_u32(&bytes);
    } else {
        cursor_copy(&bytes, &event->activity, sizeof event->activity);
        cursor_copy(&bytes, &event->related_activity, sizeof event->related_activity);
    }
    event->payload_size = cursor_u32(&bytes);
    event->payload = cursor_take(&bytes, event->payload_size);
    if (bytes.failed)
        return reject_row(reader, false);
    while (!is_v6 && reader_offset_of(reader, bytes.at) % 4 != 0 && cursor_left(&bytes) > 0)
        bytes.at++;
    reader->block.content = bytes;
    return true;
}

HOT bool read_row(struct nettrace_reader *reader, unsigned *changed)
{
    reader->event.offset = reader_offset_of(reader, reader->block.content.at);
    *changed = ALL_REFERENCES;
    return reader->block.compressed ? read_compressed_row(reader, changed) : read_plain_row(reader);
}

static bool resolve_labels(struct nettrace_reader *reader)
{
    static const struct label_list empty;
    const struct scoped *scoped = &reader->scoped;
    struct nettrace_event *event = &reader->event;
    uint32_t id = reader->row.label_list_id;
    uint32_t index = id_table_get(&scoped->label_list_ids, id);
    if (id != 0 && index == ID_TABLE_NONE)
        return reader_damaged(reader, NETTRACE_FRAMING, event->offset,
                              "label list %" PRIu32
                              " is used, but was not defined since the last sequence point",
                              id);
    const struct label_list *list = id == 0 ? &empty : &scoped->label_lists.items[index];
    event->activity = list->activity;
    event->related_activity = list->related_activity;
    event->labels = list->label_count ? scoped->labels.items + list->first_label : NULL;
    event->label_count = list->label_count;
    if (list->overrides.which)
        reader->type = types_override(reader, reader->type, list->overrides);
    return reader->type != NULL;
}

HOT bool resolve_type(struct nettrace_reader *reader)
{
    uint32_t id = reader->row.metadata_id;
    uint32_t index = id_table_get(&reader->metadata_ids, id);
    if (index == ID_TABLE_NONE)
        return reader_damaged(reader, NETTRACE_METADATA, reader->event.offset,
                              "metadata id %" PRIu32 " is used before it is defined%s", id,
                              swap_hint(id, UINT8_MAX));
    reader->type = reader->summary.types.items[index];
    if (reader->summary.header.format == 6 && !resolve_labels(reader))
        return false;
    reader->event.type = reader->type;
    return true;
}

HOT bool resolve_threads(struct nettrace_reader *reader, unsigned changed)
{
    struct nettrace_event *event = &reader->event;
    if (changed & HAS_CAPTURE_THREAD) {
        reader->thread = threads_find(reader, reader->row.capture_thread, event->offset);
        if (!reader->thread)
            return false;
        event->capture_thread = reader->thread->id;
    }
    event->thread = reader->row.thread;
    if (reader->summary.header.format != 6)
        return true;
    const struct nettrace_thread *subject = threads_find(reader, event->thread, event->offset);
    if (!subject)
        return false;
    event->thread = subject->id;
    event->process = subject->process;
    return true;
}

HOT void resolve_stack(struct nettrace_reader *reader)
{
    const struct scoped *scoped = &reader->scoped;
    uint32_t index = id_table_get(&scoped->stack_ids, reader->row.stack_id);
    reader->stack_is_missing = index == ID_TABLE_NONE && reader->row.stack_id != 0;
    if (index == ID_TABLE_NONE || reader->options.skip_stacks) {
        reader->event.stack = NULL;
        reader->event.stack_depth = 0;
        return;
    }
    reader->event.stack = scoped->frames.items + scoped->stacks.items[index].first_frame;
    reader->event.stack_depth = scoped->stacks.items[index].depth;
}

// Whether the payload's size alone shows that there is nothing to say about it.
HOT bool size_is_enough(const struct nettrace_reader *reader)
{
    return reader->options.skip_payload_check ||
           (reader->event.payload_size == reader->type->fixed_size &&
            reader->type->event_count >= EVENTS_INSPECTED);
}

static void check_payload(struct nettrace_reader *reader)
{
    const struct nettrace_event *event = &reader->event;
    struct nettrace_type *type = reader->type;
    struct error error;
    if (type->layout == NETTRACE_LAYOUT_UNKNOWN)
        type->undescribed_count += event->payload_size > 0;
    else if (!reader->options.knowledge.payload_fits(event, type->event_count < EVENTS_INSPECTED,
                                                     &error))
        reader_violation(reader, NETTRACE_PAYLOAD, event->offset, "%s/%s version %" PRIu32 ": %s",
                         type->provider, type->name, type->version, error.message);
}

HOT bool read_event(struct nettrace_reader *reader)
{
    struct nettrace_event *event = &reader->event;
    unsigned changed;
    if (!read_row(reader, &changed))
        return false;
    if (!reader->type)
        changed = ALL_REFERENCES;
    if ((changed & (HAS_METADATA_ID | HAS_ACTIVITY)) && !resolve_type(reader))
        return false;
    if ((changed & (HAS_CAPTURE_THREAD | HAS_THREAD)) && !resolve_threads(reader, changed))
        return false;
    if (changed & HAS_STACK_ID)
        resolve_stack(reader);

    struct nettrace_thread *thread = reader->thread;
    if (event->sequence != thread->last_sequence + 1 || event->timestamp < thread->last_timestamp)
        threads_note_jump(reader);
    if (reader->stack_is_missing)
        reader_violation(reader, NETTRACE_STACK_IDS, event->offset,
                         "%s/%s uses stack %" PRIu32
                         ", which was not defined since the last sequence point",
                         event->type->provider, event->type->name, reader->row.stack_id);
    if (!size_is_enough(reader))
        check_payload(reader);
    thread->last_sequence = event->sequence;
    thread->last_timestamp = event->timestamp;
    thread->event_count++;
    reader->type->event_count++;
    reader->summary.event_count++;
    return true;
}

// After an event, passes over those that differ from it only in time and in their payload's bytes.
// It stops before anything that needs a second look, and leaves that to read_event.
HOT void skip_repeats(struct nettrace_reader *reader)
{
    const uint8_t *at = reader->block.content.at;
    const uint8_t *end = reader->block.content.end;
    if (*at != 0 || !reader->block.compressed || reader->stack_is_missing ||
        !size_is_enough(reader))
        return;
    const size_t payload_size = reader->event.payload_size;
    uint64_t timestamp = reader->event.timestamp;
    uint32_t count = 0;
    while (at < end && *at == 0) {
        bool overlong = false;
        const uint8_t *payload = at + 1;
        uint64_t later = timestamp + take_varuint(&payload, &overlong);
        if (overlong || later < timestamp || end - payload < (ptrdiff_t)payload_size)
            break;
        timestamp = later;
        at = payload + payload_size;
        count++;
    }
    reader->block.content.at = at;
    reader->thread->last_timestamp = reader->event.timestamp = timestamp;
    reader->thread->last_sequence = reader->event.sequence += count;
    reader->thread->event_count += count;
    reader->type->event_count += count;
    reader->summary.event_count += count;
}

// Event blocks, and metadata blocks before format 6, start with a size, flags and two timestamps.
static bool begin_rows(struct nettrace_reader *reader)
{
    enum {
        SMALLEST_HEADER = 20
    };
    struct block *block = &reader->block;
    uint64_t offset = reader_offset_of(reader, block->content.at);
    uint16_t size = cursor_u16(&block->content);
    block->compressed = cursor_u16(&block->content) & 1;
    if (!block->content.failed && byte_swapped(size, 2) == SMALLEST_HEADER)
        return reader_damaged(reader, NETTRACE_FRAMING, offset, "this %s is " BYTE_SWAPPED,
                              block_name(block->kind));
    if (!block->content.failed && size < SMALLEST_HEADER)
        return reader_damaged(reader, NETTRACE_FRAMING, offset,
                              "the header of this %s claims %d bytes, and needs at least %d",
                              block_name(block->kind), size, SMALLEST_HEADER);
    if (block->content.failed || !cursor_take(&block->content, size - 4U))
        return block->missing ? reader_cut_short(reader, offset) : reader_malformed_block(reader);
    reader->row = (struct row){0};
    reader->event = (struct nettrace_event){.process = reader->summary.header.process};
    reader->type = NULL;
    return true;
}

static bool read_metadata_rows(struct nettrace_reader *reader)
{
    const struct nettrace_event *row = &reader->event;
    while (cursor_left(&reader->block.content) > 0) {
        unsigned changed;
        if (!read_row(reader, &changed))
            return false;
        struct cursor record = {row->payload, row->payload + row->payload_size, false};
        if (!metadata_read_record(reader, record, row->offset))
            return false;
    }
    return true;
}

static bool read_block(struct nettrace_reader *reader)
{
    switch (reader->block.kind) {
    case BLOCK_EVENTS:
        return begin_rows(reader);
    case BLOCK_METADATA:
        return reader->summary.header.format == 6
                   ? metadata_read_block_v6(reader)
                   : begin_rows(reader) && read_metadata_rows(reader);
    case BLOCK_SEQUENCE_POINT:
        return threads_read_sequence_point(reader);
    case BLOCK_STACKS:
        return scoped_read_stacks(reader);
    case BLOCK_THREADS:
        return threads_read_block(reader);
    case BLOCK_REMOVED_THREADS:
        return threads_read_removals(reader);
    case BLOCK_LABELS:
        return scoped_read_labels(reader);
    case BLOCK_END:
        reader->summary.has_end_marker = true;
        return true;
    default:
        return true;
    }
}

// Reads blocks until one has an event. `block.content` is not empty at any other time.
static bool find_events(struct nettrace_reader *reader)
{
    struct block *block = &reader->block;
    if (reader->status == NETTRACE_END || reader->status == NETTRACE_FAULT)
        return false;
    reader->status = NETTRACE_EVENT;
    do {
        if (block->missing > 0)
            return reader_cut_short(reader, reader->summary.size);
        block->content = (struct cursor){0};
        if (!framing_next_block(reader) || !read_block(reader))
            return false;
    } while (block->kind != BLOCK_EVENTS || block->content.at == block->content.end);
    return true;
}

enum nettrace_status nettrace_reader_next(struct nettrace_reader *reader,
                                          const struct nettrace_event **event)
{
    const struct cursor *content = &reader->block.content;
    if ((content->at == content->end && !find_events(reader)) || !read_event(reader))
        return reader->status;
    *event = &reader->event;
    return NETTRACE_EVENT;
}

enum nettrace_status nettrace_reader_skip(struct nettrace_reader *reader)
{
    const struct cursor *content = &reader->block.content;
    while ((content->at != content->end || find_events(reader)) && read_event(reader))
        skip_repeats(reader);
    return reader->status;
}

struct nettrace_reader *nettrace_reader_create(struct nettrace_source source,
                                               struct nettrace_options options)
{
    struct nettrace_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->input.source = source;
    reader->options = options;
    reader->options.skip_payload_check |= !options.knowledge.payload_fits;
    reader->summary.header.frequency = 1;
    return reader;
}

void nettrace_reader_free(struct nettrace_reader *reader)
{
    if (!reader)
        return;
    free(reader->input.bytes);
    free(reader->summary.types.items);
    free(reader->summary.threads.items);
    free(reader->declarations.items);
    id_table_clear(&reader->metadata_ids);
    id_table_clear(&reader->thread_ids);
    id_table_clear(&reader->retired_threads);
    map_free(&reader->records);
    map_free(&reader->variants);
    arena_free(&reader->arena);
    scoped_free(&reader->scoped);
    free(reader);
}

void nettrace_reader_follow(struct nettrace_reader *reader, bool follow)
{
    reader->input.follow = follow;
}

const struct nettrace_summary *nettrace_reader_summary(const struct nettrace_reader *reader)
{
    return &reader->summary;
}

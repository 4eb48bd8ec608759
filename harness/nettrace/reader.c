// Gives the events of each block in turn. Only what changed since the event before is looked up
// again.
#include "nettrace/rows.h"

#include <stdlib.h>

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
    return !list->overrides.which || types_override(reader, list->overrides);
}

ALWAYS_INLINE bool resolve_type(struct nettrace_reader *reader)
{
    uint32_t id = reader->row.metadata_id;
    uint32_t index = id_table_get(&reader->metadata_ids, id);
    if (index == ID_TABLE_NONE)
        return reader_damaged(reader, NETTRACE_METADATA, reader->event.offset,
                              "metadata id %" PRIu32 " is used before it is defined%s", id,
                              swap_hint(id, UINT8_MAX));
    reader->type = reader->summary.types.items[index];
    if (reader_is_v6(reader) && !resolve_labels(reader))
        return false;
    reader->event.type = reader->type;
    reader->unversioned = reader->type->needs_version ? reader->type : NULL;
    return true;
}

static bool resolve_version(struct nettrace_reader *reader)
{
    const struct nettrace_type_lookup *lookup = &reader->options.lookup;
    struct overrides overrides = {.which = NETTRACE_STATES_VERSION};
    reader->event.type = reader->type = reader->unversioned;
    return !lookup->find_version(lookup->context, &reader->event, &overrides.version) ||
           types_override(reader, overrides);
}

ALWAYS_INLINE bool resolve_threads(struct nettrace_reader *reader, unsigned changed)
{
    struct nettrace_event *event = &reader->event;
    if (changed & HAS_CAPTURE_THREAD) {
        uint32_t place = id_table_get(&reader->thread_ids, reader->row.capture_thread);
        reader->thread = place != ID_TABLE_NONE
                             ? &reader->summary.threads.items[place]
                             : threads_find(reader, reader->row.capture_thread, event->offset);
        if (!reader->thread)
            return false;
        event->capture_thread = reader->thread->id;
    }
    event->thread = reader->row.thread;
    if (!reader_is_v6(reader))
        return true;
    const struct nettrace_thread *subject = threads_find(reader, event->thread, event->offset);
    if (!subject)
        return false;
    event->thread = subject->id;
    event->process = subject->process;
    return true;
}

ALWAYS_INLINE void resolve_stack(struct nettrace_reader *reader)
{
    const struct scoped *scoped = &reader->scoped;
    uint32_t index = id_table_get(&scoped->stack_ids, reader->row.stack_id);
    reader->stack_is_missing = index == ID_TABLE_NONE && reader->row.stack_id != 0;
    if (index == ID_TABLE_NONE || reader->options.skip_stacks) {
        reader->event.stack = NULL;
        reader->event.stack_depth = 0;
        reader->event.stack_serial = 0;
        return;
    }
    reader->event.stack = scoped->frames.items + scoped->stacks.items[index].first_frame;
    reader->event.stack_depth = scoped->stacks.items[index].depth;
    reader->event.stack_serial = reader->summary.stack_count - scoped->stacks.count + index + 1;
}

// The fast path, which accepts most payloads by their size alone.
ALWAYS_INLINE bool can_skip_payload_check(const struct nettrace_reader *reader)
{
    return reader->options.skip_payload_check ||
           (reader->type->event_count >= EVENTS_CHECKED_THOROUGHLY &&
            fits_fixed_parts(reader->type, reader->event.payload, reader->event.payload_size));
}

static void check_payload(struct nettrace_reader *reader)
{
    const struct nettrace_event *event = &reader->event;
    struct nettrace_type *type = reader->type;
    struct error error;
    if (type->event_count == 0 && type->mismatch)
        reader_violation(reader, NETTRACE_METADATA, event->offset, "%s/%s version %" PRIu32 ": %s",
                         type->provider, type->name, type->version, type->mismatch);
    if (type->layout == NETTRACE_LAYOUT_UNKNOWN)
        type->undescribed_count += event->payload_size > 0;
    else if (!reader->options.lookup.payload_fits(
                 event, type->event_count < EVENTS_CHECKED_THOROUGHLY, &error))
        reader_violation(reader, NETTRACE_PAYLOAD, event->offset, "%s/%s version %" PRIu32 ": %s",
                         type->provider, type->name, type->version, error.message);
}

ALWAYS_INLINE void count_payload(struct nettrace_reader *reader)
{
    if (!can_skip_payload_check(reader))
        check_payload(reader);
    reader->type->event_count++;
}

void reader_count_payload(struct nettrace_reader *reader)
{
    count_payload(reader);
}

ALWAYS_INLINE void check_time(struct nettrace_reader *reader)
{
    struct times *times = &reader->times;
    uint64_t timestamp = reader->event.timestamp;
    if (timestamp < times->oldest_allowed)
        times_note_early_event(reader);
    else
        times->oldest_allowed = reader->event.is_sorted ? timestamp : times->oldest_allowed;
    times->block.oldest = timestamp < times->block.oldest ? timestamp : times->block.oldest;
    times->block.newest = timestamp > times->block.newest ? timestamp : times->block.newest;
}

ALWAYS_INLINE bool read_event(struct nettrace_reader *reader)
{
    struct nettrace_event *event = &reader->event;
    unsigned changed;
    if (!rows_read(reader, &changed))
        return false;
    if (!reader->type)
        changed = ALL_REFERENCES;
    if ((changed & (HAS_METADATA_ID | HAS_ACTIVITY)) && !resolve_type(reader))
        return false;
    if (reader->unversioned && !resolve_version(reader))
        return false;
    if ((changed & (HAS_CAPTURE_THREAD | HAS_THREAD)) && !resolve_threads(reader, changed))
        return false;
    if (changed & HAS_STACK_ID)
        resolve_stack(reader);

    struct nettrace_thread *thread = reader->thread;
    if (event->sequence != thread->last_sequence + 1 || event->timestamp < thread->last_timestamp)
        threads_check_discontinuity(reader);
    check_time(reader);
    if (reader->stack_is_missing)
        reader_violation(reader, NETTRACE_STACK_IDS, event->offset,
                         "%s/%s uses stack %" PRIu32
                         ", which was not defined since the last sequence point",
                         event->type->provider, event->type->name, reader->row.stack_id);
    count_payload(reader);
    thread->last_sequence = event->sequence;
    thread->last_timestamp = event->timestamp;
    thread->event_count++;
    reader->summary.event_count++;
    return true;
}

static bool read_block(struct nettrace_reader *reader)
{
    switch (reader->block.kind) {
    case BLOCK_EVENTS:
        return rows_begin(reader);
    case BLOCK_METADATA:
        return reader_is_v6(reader) ? metadata_read_block_v6(reader)
                                    : rows_begin(reader) && rows_read_metadata(reader);
    case BLOCK_SEQUENCE_POINT:
        return threads_read_sequence_point(reader);
    case BLOCK_STACKS:
    case BLOCK_LABELS:
        return scoped_read_block(reader);
    case BLOCK_THREADS:
        return threads_read_block(reader);
    case BLOCK_REMOVED_THREADS:
        return threads_read_removals(reader);
    case BLOCK_END:
        reader->summary.has_end_marker = true;
        reader_extra_bytes(reader, &reader->block.content);
        return true;
    default:
        return true;
    }
}

bool reader_find_events(struct nettrace_reader *reader)
{
    struct block *block = &reader->block;
    if (reader->status == NETTRACE_END || reader->status == NETTRACE_FAULT)
        return false;
    reader->status = NETTRACE_EVENT;
    do {
        if (block->missing > 0)
            return reader_cut_short(reader, reader->summary.size);
        if (block->kind == BLOCK_EVENTS)
            times_end_block(reader);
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
    if ((content->at == content->end && !reader_find_events(reader)) || !read_event(reader))
        return reader->status;
    *event = &reader->event;
    return NETTRACE_EVENT;
}

void reader_pass_events(struct nettrace_reader *reader)
{
    const struct cursor *content = &reader->block.content;
    while (content->at != content->end && read_event(reader))
        continue;
}

struct nettrace_reader *nettrace_reader_create(struct nettrace_source source,
                                               struct nettrace_options options)
{
    struct nettrace_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->input.source = source;
    reader->options = options;
    reader->options.skip_payload_check |= !options.lookup.payload_fits;
    reader->summary.header.frequency = 1;
    return reader;
}

void nettrace_reader_free(struct nettrace_reader *reader)
{
    if (!reader)
        return;
    free(reader->input.buffer);
    free(reader->summary.types.items);
    free(reader->summary.threads.items);
    free(reader->declarations.items);
    id_table_clear(&reader->metadata_ids);
    id_table_clear(&reader->thread_ids);
    id_table_clear(&reader->removed_threads);
    map_free(&reader->records);
    map_free(&reader->overridden_types);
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

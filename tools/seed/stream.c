#include "stream.h"

#include <errno.h>
#include <stdlib.h>

enum {
    KEYWORDS_TO_VERSION = 8,
    KEYWORDS_TO_LEVEL = 12,
};

static ssize_t give_bytes(void *context, void *buffer, size_t size)
{
    struct nettrace_bytes *unread = context;
    size = size < unread->left ? size : unread->left;
    memcpy(buffer, unread->next, size);
    *unread = (struct nettrace_bytes){(const char *)unread->next + size, unread->left - size};
    errno = EAGAIN;
    return size > 0 ? (ssize_t)size : -1;
}

static bool is_seeded(const struct seed *seed, const struct nettrace_type *type)
{
    return strcmp(type->name, seed->event) == 0 &&
           (strcmp(seed->provider, "*") == 0 || strcmp(type->provider, seed->provider) == 0);
}

struct field_edit {
    const struct seed *seed;
    bool *has_changed;
    const uint8_t *original;
    uint8_t *payload;
};

static void change_field(void *context, const struct seed_field *field)
{
    struct field_edit *edit = context;
    const struct seed *seed = edit->seed;
    if (strcmp(field->path, seed->field) != 0 || !seed_can_change(field, seed->change))
        return;
    seed_change(field, seed->change, edit->payload + (field->bytes - edit->original));
    *edit->has_changed = true;
}

// What is to become of a row.
struct row_edit {
    size_t copies;
    bool *was_delayed; // not NULL if it is to be
};

static struct row_edit change_event(struct seeded_stream *stream,
                                    const struct nettrace_event *event, struct block_row *row)
{
    struct row_edit edit = {.copies = 1};
    for (size_t i = 0; i < stream->seeds->count; i++) {
        const struct seed *seed = &stream->seeds->items[i];
        bool *has_changed = &stream->of_seed[i].has_changed;
        if (!is_seeded(seed, event->type))
            continue;
        bool is_its_turn = ++stream->of_seed[i].seen % SEED_DROPPED_SHARE == 0;
        if (seed->change < SEED_FIRST_OF_EVENT) {
            seed_visit_fields(
                event, &stream->room, change_field,
                &(struct field_edit){seed, has_changed, event->payload, row->payload});
        } else if (seed->change == SEED_NO_STACK) {
            *has_changed |= event->stack_depth > 0;
            row->stack_id = 0;
        } else if (seed->change == SEED_DELAY) {
            edit.was_delayed = has_changed;
        } else if (seed->change == SEED_DROP || seed->change == SEED_REPEAT ||
                   (seed->change == SEED_DROP_SOME && is_its_turn)) {
            edit.copies = seed->change == SEED_REPEAT ? 2 : 0;
            *has_changed = true;
        }
    }
    return edit;
}

// The rows keep their times and numbers, and trade the rest.
static void trade_places(struct block_row *first, struct block_row *second)
{
    struct block_row *rows[] = {first, second}, old[] = {*first, *second};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        *rows[i] = old[1 - i];
        rows[i]->sequence = old[i].sequence;
        rows[i]->timestamp = old[i].timestamp;
        rows[i]->is_sorted = old[i].is_sorted;
    }
}

static size_t *shift_of(struct seeded_stream *stream, uint64_t thread)
{
    return map_insert(&stream->shifts, &thread, sizeof thread, 0);
}

static bool change_events(struct seeded_stream *stream, const row_array *rows, row_array *changed)
{
    struct row_edit last = {0};
    ARRAY_FOR_EACH(struct block_row, row, rows) {
        const struct nettrace_event *event;
        size_t *shift = shift_of(stream, row->capture_thread);
        if (!shift || nettrace_reader_next(stream->reader, &event) != NETTRACE_EVENT)
            return false;
        struct row_edit edit = change_event(stream, event, row);
        row->sequence += (uint32_t)*shift;
        *shift += edit.copies - 1;
        for (size_t i = 0; i < edit.copies; i++, row->sequence++) {
            if (!ARRAY_PUSH(changed, *row))
                return false;
        }
        if (last.was_delayed && !edit.was_delayed && last.copies == 1 && edit.copies == 1 &&
            row[-1].capture_thread == row->capture_thread) {
            trade_places(&changed->items[changed->count - 2], &changed->items[changed->count - 1]);
            *last.was_delayed = true;
        }
        last = edit;
    }
    return true;
}

static bool equals_ascii(struct cursor units, const char *text)
{
    while (*text && cursor_u16(&units) == (uint8_t)*text)
        text++;
    return !*text && cursor_left(&units) == 0;
}

static bool change_metadata(struct seeded_stream *stream, const struct seed *seed,
                            const struct block_row *row)
{
    struct cursor rest = {row->payload, row->payload + row->payload_size, false};
    cursor_u32(&rest);
    struct cursor provider = cursor_terminated(&rest, 2);
    uint32_t id = cursor_u32(&rest);
    cursor_terminated(&rest, 2);
    uint8_t *keywords = (uint8_t *)cursor_take(&rest, KEYWORDS_TO_LEVEL + 1);
    const struct nettrace_summary *trace = nettrace_reader_summary(stream->reader);
    bool is_mine = false;
    for (size_t i = 0; keywords && i < trace->types.count; i++) {
        const struct nettrace_type *type = trace->types.items[i];
        is_mine |=
            type->id == id && is_seeded(seed, type) && equals_ascii(provider, type->provider);
    }
    if (!is_mine)
        return false;
    if (seed->change == SEED_KEYWORDS)
        *keywords ^= 1;
    else if (seed->change == SEED_VERSION)
        keywords[KEYWORDS_TO_VERSION]++;
    else if (seed->change == SEED_LEVEL)
        keywords[KEYWORDS_TO_LEVEL] = keywords[KEYWORDS_TO_LEVEL] == 4 ? 3 : 4;
    return seed->change >= SEED_LEVEL;
}

static void shift_sequence_point(struct seeded_stream *stream, struct cursor content)
{
    cursor_u64(&content);
    for (uint32_t count = cursor_u32(&content); count > 0 && !content.failed; count--) {
        const size_t *shift = shift_of(stream, cursor_u64(&content));
        uint8_t *place = (uint8_t *)content.at;
        uint32_t number = little_endian_32(cursor_u32(&content) + (shift ? (uint32_t)*shift : 0));
        if (!content.failed)
            memcpy(place, &number, sizeof number);
    }
}

static bool pass_block(struct seeded_stream *stream, const struct block *block)
{
    row_array rows = {0}, changed = {0};
    const struct nettrace_event *event;
    bool has_events = block->kind == BLOCK_EVENTS;
    // The block is changed in place, perhaps before the reader has taken all of it.
    struct text original = {0};
    text_append_bytes(&original, stream->pending.bytes, block->size);
    stream->unread = (struct nettrace_bytes){original.bytes, original.length};
    bool goes_on = !original.failed &&
                   (!has_events ||
                    (block_read_rows(block, &rows) && change_events(stream, &rows, &changed))) &&
                   nettrace_reader_next(stream->reader, &event) == NETTRACE_WAITING;
    if (block->kind == BLOCK_METADATA && block_read_rows(block, &rows)) {
        ARRAY_FOR_EACH(const struct block_row, row, &rows) {
            for (size_t i = 0; i < stream->seeds->count; i++)
                stream->of_seed[i].has_changed |=
                    change_metadata(stream, &stream->seeds->items[i], row);
        }
    } else if (block->kind == BLOCK_SEQUENCE_POINT) {
        shift_sequence_point(stream, block->content);
    }
    block_write(block, has_events && goes_on ? &changed : NULL,
                stream->written_size + stream->out.length, &stream->out);
    free(rows.items);
    free(changed.items);
    text_free(&original);
    // The end of the stream is one byte.
    return goes_on && block->size > 1;
}

bool seeded_stream_add(struct seeded_stream *stream, const void *bytes, size_t size)
{
    if (!stream->reader)
        stream->reader = nettrace_reader_create(
            (struct nettrace_source){-1, give_bytes, &stream->unread},
            (struct nettrace_options){catalogue_lookup(&stream->seeds->catalogue),
                                      .skip_payload_check = true});
    struct text *pending = &stream->pending;
    stream->written_size += stream->out.length;
    text_truncate(&stream->out, 0);
    text_append_bytes(pending, bytes, size);
    bool goes_on = stream->reader && !pending->failed;
    for (struct block block; goes_on && block_find(pending, stream->read_size, &block);) {
        goes_on = pass_block(stream, &block);
        stream->read_size += block.size;
        memmove(pending->bytes, pending->bytes + block.size, pending->length - block.size);
        text_truncate(pending, pending->length - block.size);
    }
    if (!goes_on)
        text_append_bytes(&stream->out, pending->bytes, pending->length);
    return goes_on;
}

void seeded_stream_free(struct seeded_stream *stream)
{
    nettrace_reader_free(stream->reader);
    nettrace_payload_free(&stream->room);
    map_free(&stream->shifts);
    text_free(&stream->out);
    text_free(&stream->pending);
}

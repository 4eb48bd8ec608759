#include "blocks.h"

enum {
    STREAM_HEADER_SIZE = 32,
    TRACE_OBJECT_SIZE = 48,
    BEGIN_OBJECT = 5,
    END_OBJECT = 6,
    BEFORE_TYPE_NAME = 10, // two tags and two versions
};

// What a compressed row header has.
enum {
    HAS_METADATA_ID = 1,
    HAS_SEQUENCE = 2,
    HAS_THREAD = 4,
    HAS_STACK = 8,
    HAS_ACTIVITY = 16,
    HAS_RELATED = 32,
    IS_SORTED = 64,
    HAS_SIZE = 128,
    GUID_SIZE = 16,
};

static bool is_named(struct cursor name, const char *text)
{
    return cursor_left(&name) == strlen(text) && memcmp(name.at, text, strlen(text)) == 0;
}

bool block_find(const struct text *bytes, uint64_t offset, struct block *block)
{
    const uint8_t *start = (const uint8_t *)text_string(bytes);
    struct cursor rest = {start, start + bytes->length, false}, name = {0};
    *block = (struct block){0};
    if (offset == 0) {
        cursor_take(&rest, STREAM_HEADER_SIZE);
    } else if (cursor_u8(&rest) == BEGIN_OBJECT) {
        cursor_take(&rest, BEFORE_TYPE_NAME);
        name = cursor_split(&rest, cursor_u32(&rest));
        cursor_take(&rest, is_named(name, "Trace") ? TRACE_OBJECT_SIZE + 2 : 1);
    }
    block->opening = (struct cursor){start, rest.at, false};
    if (name.at && !is_named(name, "Trace")) {
        uint32_t size = cursor_u32(&rest);
        cursor_take(&rest, (0 - offset - (size_t)(rest.at - start)) % 4);
        block->content = cursor_split(&rest, size);
        cursor_u8(&rest);
    }
    block->kind = is_named(name, "EventBlock")      ? BLOCK_EVENTS
                  : is_named(name, "MetadataBlock") ? BLOCK_METADATA
                  : is_named(name, "SPBlock")       ? BLOCK_SEQUENCE_POINT
                                                    : BLOCK_OTHER;
    block->size = (size_t)(rest.at - start);
    return !rest.failed;
}

static struct cursor take_header(struct cursor *content)
{
    struct cursor ahead = *content;
    return cursor_split(content, cursor_u16(&ahead));
}

bool block_read_rows(const struct block *block, row_array *rows)
{
    struct cursor rest = block->content;
    struct block_row row = {0};
    take_header(&rest);
    for (rows->count = 0; rest.at && rest.at < rest.end;) {
        uint8_t flags = cursor_u8(&rest);
        if (flags & HAS_METADATA_ID)
            row.metadata_id = (uint32_t)cursor_varuint(&rest);
        if (flags & HAS_SEQUENCE) {
            row.sequence += (uint32_t)cursor_varuint(&rest);
            row.capture_thread = cursor_varuint(&rest);
            row.processor = (uint32_t)cursor_varuint(&rest);
        }
        row.sequence += (flags & HAS_SEQUENCE) || row.metadata_id != 0;
        if (flags & HAS_THREAD)
            row.thread = cursor_varuint(&rest);
        if (flags & HAS_STACK)
            row.stack_id = (uint32_t)cursor_varuint(&rest);
        row.timestamp += cursor_varuint(&rest);
        if (flags & HAS_ACTIVITY)
            cursor_copy(&rest, row.activities, GUID_SIZE);
        if (flags & HAS_RELATED)
            cursor_copy(&rest, row.activities + GUID_SIZE, GUID_SIZE);
        row.is_sorted = flags & IS_SORTED;
        if (flags & HAS_SIZE)
            row.payload_size = cursor_varuint(&rest);
        row.payload = (uint8_t *)cursor_take(&rest, row.payload_size);
        if (rest.failed || !ARRAY_PUSH(rows, row))
            return false;
    }
    return true;
}

static void put_varuint(struct text *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        text_append_char(out, (char)(value | 0x80));
    text_append_char(out, (char)value);
}

static void put_bytes(struct text *out, struct cursor bytes)
{
    text_append_bytes(out, bytes.at, cursor_left(&bytes));
}

// The header has its size and flags, then the least and the greatest time of the rows.
static void put_header(struct text *out, struct cursor header, const row_array *rows)
{
    uint64_t least = UINT64_MAX, greatest = 0;
    ARRAY_FOR_EACH(const struct block_row, row, rows) {
        least = row->timestamp < least ? row->timestamp : least;
        greatest = row->timestamp > greatest ? row->timestamp : greatest;
    }
    const uint64_t times[] = {little_endian_64(least), little_endian_64(greatest)};
    put_bytes(out, cursor_split(&header, 2 * sizeof(uint16_t)));
    text_append_bytes(out, times, sizeof times);
    cursor_take(&header, sizeof times);
    put_bytes(out, header);
}

static void put_rows(struct text *out, const row_array *rows)
{
    struct block_row last = {0};
    ARRAY_FOR_EACH(const struct block_row, row, rows) {
        text_append_char(out, (char)(row->is_sorted ? 0xff : 0xff & ~IS_SORTED));
        const uint64_t numbers[] = {row->metadata_id,
                                    (uint32_t)(row->sequence - last.sequence - 1),
                                    row->capture_thread,
                                    row->processor,
                                    row->thread,
                                    row->stack_id,
                                    row->timestamp - last.timestamp};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            put_varuint(out, numbers[i]);
        text_append_bytes(out, row->activities, sizeof row->activities);
        put_varuint(out, row->payload_size);
        text_append_bytes(out, row->payload, row->payload_size);
        last = *row;
    }
}

void block_write(const struct block *block, const row_array *rows, uint64_t offset,
                 struct text *out)
{
    if (rows && rows->count == 0)
        return;
    put_bytes(out, block->opening);
    if (!block->content.at)
        return;
    struct text content = {0};
    struct cursor old = block->content;
    if (rows) {
        put_header(&content, take_header(&old), rows);
        put_rows(&content, rows);
    } else {
        put_bytes(&content, old);
    }
    uint32_t size = little_endian_32((uint32_t)content.length);
    text_append_bytes(out, &size, sizeof size);
    text_append_bytes(out, "\0\0\0", (0 - offset - cursor_left(&block->opening)) % 4);
    text_append_bytes(out, content.bytes, content.length);
    text_append_char(out, END_OBJECT);
    out->failed |= content.failed;
    text_free(&content);
}

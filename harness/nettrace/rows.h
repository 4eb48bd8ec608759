// Reads rows: the entries of an event block, and before format 6 of a metadata block too. Each is a
// header and a payload. A compressed header is a byte of flags, the fields that they name, and the
// time since the row before; the rest is unchanged.
#ifndef NETTRACE_ROWS_H
#define NETTRACE_ROWS_H

#include "nettrace/state.h"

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

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum row_overflow {
    OVERFLOWS_32 = 1,
    OVERFLOWS_64 = 2,
};

// Starts on an event block, and on a metadata block before format 6.
bool rows_begin(struct nettrace_reader *reader);
bool rows_read_metadata(struct nettrace_reader *reader);
bool rows_read_uncompressed(struct nettrace_reader *reader);
// For a row with too wide a number, or if `overflow` is 0, one that runs past its block.
bool rows_reject(struct nettrace_reader *reader, unsigned overflow);

// Seven bits a byte, low bits first. Relies on INPUT_PADDING.
ALWAYS_INLINE uint64_t take_varuint(const uint8_t **at, unsigned width, unsigned *overflow)
{
    uint64_t value = *(*at)++;
    if (value < 0x80)
        return value;
    value &= 0x7f;
    unsigned shift = 7;
#pragma GCC unroll 9
    for (; shift + 7 < width; shift += 7) {
        uint64_t byte = *(*at)++;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    uint64_t last = *(*at)++;
    if (last >> (width - shift))
        *overflow |= width == 32 ? OVERFLOWS_32 : OVERFLOWS_64;
    return value | last << shift;
}

ALWAYS_INLINE uint32_t take_32(const uint8_t **at, unsigned *overflow)
{
    return (uint32_t)take_varuint(at, 32, overflow);
}

ALWAYS_INLINE uint64_t take_64(const uint8_t **at, unsigned *overflow)
{
    return take_varuint(at, 64, overflow);
}

ALWAYS_INLINE void take_guid(const uint8_t **at, struct nettrace_guid *guid)
{
    memcpy(guid, *at, sizeof *guid);
    *at += sizeof *guid;
}

// Takes a compressed header, which may run past the end of its block, and returns its flags.
ALWAYS_INLINE unsigned take_header(const uint8_t **at, bool is_v6, struct row *row,
                                   struct nettrace_event *event, unsigned *overflow)
{
    unsigned flags = *(*at)++;
    if (flags & HAS_METADATA_ID)
        row->metadata_id = take_32(at, overflow);
    event->sequence++;
    if (flags & HAS_CAPTURE_THREAD) {
        event->sequence += take_32(at, overflow);
        row->capture_thread = take_64(at, overflow);
        event->processor = take_32(at, overflow);
    }
    if (flags & HAS_THREAD)
        row->thread = take_64(at, overflow);
    if (flags & HAS_STACK_ID)
        row->stack_id = take_32(at, overflow);
    event->timestamp += take_64(at, overflow);
    if (flags & (HAS_ACTIVITY | HAS_RELATED_ACTIVITY)) {
        if ((flags & HAS_ACTIVITY) && is_v6)
            row->label_list_id = take_32(at, overflow);
        if ((flags & HAS_ACTIVITY) && !is_v6)
            take_guid(at, &event->activity);
        if ((flags & HAS_RELATED_ACTIVITY) && !is_v6)
            take_guid(at, &event->related_activity);
    }
    if (flags & HAS_PAYLOAD_SIZE)
        event->payload_size = take_32(at, overflow);
    event->is_sorted = flags & IS_SORTED;
    return flags;
}

ALWAYS_INLINE bool rows_read_compressed(struct nettrace_reader *reader, unsigned *changed)
{
    struct nettrace_event *event = &reader->event;
    const uint8_t *at = reader->block.content.at;
    const uint8_t *end = reader->block.content.end;
    unsigned overflow = 0;
    *changed = take_header(&at, reader_is_v6(reader), &reader->row, event, &overflow);
    if (at > end || overflow || event->payload_size > (size_t)(end - at))
        return rows_reject(reader, at <= end ? overflow : 0);
    event->payload = at;
    reader->block.content.at = at + event->payload_size;
    return true;
}

// The quick check of a payload, which is true of most that fit their layout.
ALWAYS_INLINE bool fits_fixed_parts(const struct nettrace_type *type, const uint8_t *payload,
                                    uint32_t size)
{
    if (type->fixed_part_count <= 1)
        return type->fixed_part_count == 1 && size == type->fixed_part_sizes[0];
    struct cursor bytes = {payload, payload + size, false};
    for (size_t i = 0; i + 1 < type->fixed_part_count; i++) {
        cursor_take(&bytes, type->fixed_part_sizes[i]);
        cursor_terminated(&bytes, 2);
    }
    return !bytes.failed &&
           cursor_left(&bytes) == type->fixed_part_sizes[type->fixed_part_count - 1];
}

// Fills in `row`, and what `event` takes straight from it. `changed` is of enum row_flags.
ALWAYS_INLINE bool rows_read(struct nettrace_reader *reader, unsigned *changed)
{
    reader->event.offset = reader_offset_of(reader, reader->block.content.at);
    *changed = ALL_REFERENCES;
    return reader->block.compressed ? rows_read_compressed(reader, changed)
                                    : rows_read_uncompressed(reader);
}

#endif

// The headers of events, and before format 6 of metadata records too. A compressed header is a byte
// of flags, the fields that they name, and the time since the row before; the rest is unchanged.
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

#define HOT static inline __attribute__((always_inline))

enum row_excess {
    EXCESS_32 = 1,
    EXCESS_64 = 2,
};

// Starts on an event block, and on a metadata block before format 6.
bool rows_begin(struct nettrace_reader *reader);
bool rows_read_metadata(struct nettrace_reader *reader);
bool rows_read_plain(struct nettrace_reader *reader);
// For a row with too wide a number, or if `excess` is 0, one that runs past its block.
bool rows_reject(struct nettrace_reader *reader, unsigned excess);

// Seven bits a byte, low bits first. Relies on INPUT_SLACK.
HOT uint64_t take_bits(const uint8_t **at, unsigned width, unsigned *excess)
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
        *excess |= width == 32 ? EXCESS_32 : EXCESS_64;
    return value | last << shift;
}

HOT uint32_t take_32(const uint8_t **at, unsigned *excess)
{
    return (uint32_t)take_bits(at, 32, excess);
}

HOT uint64_t take_64(const uint8_t **at, unsigned *excess)
{
    return take_bits(at, 64, excess);
}

HOT void take_guid(const uint8_t **at, struct nettrace_guid *guid)
{
    memcpy(guid, *at, sizeof *guid);
    *at += sizeof *guid;
}

HOT bool rows_read_compressed(struct nettrace_reader *reader, unsigned *changed)
{
    struct nettrace_event *event = &reader->event;
    struct row *row = &reader->row;
    const uint8_t *at = reader->block.content.at;
    const uint8_t *end = reader->block.content.end;
    unsigned excess = 0;
    unsigned flags = *at++;
    if (flags & HAS_METADATA_ID)
        row->metadata_id = take_32(&at, &excess);
    event->sequence++;
    if (flags & HAS_CAPTURE_THREAD) {
        event->sequence += take_32(&at, &excess);
        row->capture_thread = take_64(&at, &excess);
        event->processor = take_32(&at, &excess);
    }
    if (flags & HAS_THREAD)
        row->thread = take_64(&at, &excess);
    if (flags & HAS_STACK_ID)
        row->stack_id = take_32(&at, &excess);
    event->timestamp += take_64(&at, &excess);
    if (flags & (HAS_ACTIVITY | HAS_RELATED_ACTIVITY)) {
        bool has_label_lists = reader->summary.header.format == 6;
        if ((flags & HAS_ACTIVITY) && has_label_lists)
            row->label_list_id = take_32(&at, &excess);
        if ((flags & HAS_ACTIVITY) && !has_label_lists)
            take_guid(&at, &event->activity);
        if ((flags & HAS_RELATED_ACTIVITY) && !has_label_lists)
            take_guid(&at, &event->related_activity);
    }
    if (flags & HAS_PAYLOAD_SIZE)
        event->payload_size = take_32(&at, &excess);
    event->is_sorted = flags & IS_SORTED;
    if (at > end || excess || event->payload_size > (size_t)(end - at))
        return rows_reject(reader, at <= end ? excess : 0);
    event->payload = at;
    reader->block.content.at = at + event->payload_size;
    *changed = flags;
    return true;
}

// Fills in `row`, and what `event` takes straight from it. `changed` is of enum row_flags.
HOT bool rows_read(struct nettrace_reader *reader, unsigned *changed)
{
    reader->event.offset = reader_offset_of(reader, reader->block.content.at);
    *changed = ALL_REFERENCES;
    return reader->block.compressed ? rows_read_compressed(reader, changed)
                                    : rows_read_plain(reader);
}

#endif

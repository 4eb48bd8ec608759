#include "nettrace/rows.h"

bool rows_reject(struct nettrace_reader *reader, unsigned overflow)
{
    if (overflow)
        return reader_damaged(reader, NETTRACE_FRAMING, reader->event.offset,
                              "this event's header has a number of more than %s",
                              overflow & OVERFLOWS_32 ? "32 bits, where no more fit"
                                                      : "ten bytes or 64 bits");
    if (reader->block.missing > 0)
        return reader_cut_short(reader, reader->event.offset);
    return reader_damaged(reader, NETTRACE_FRAMING, reader->event.offset,
                          "this event runs past the end of its block");
}

bool rows_read_uncompressed(struct nettrace_reader *reader)
{
    struct nettrace_event *event = &reader->event;
    struct row *row = &reader->row;
    struct cursor bytes = reader->block.content;
    bool is_v6 = reader_is_v6(reader);
    uint32_t size = cursor_u32(&bytes);
    const uint8_t *start = bytes.at;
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
        return rows_reject(reader, 0);
    size_t unpadded = (size_t)(bytes.at - start);
    size_t padding = is_v6 ? 0 : (size_t)(0 - reader_offset_of(reader, bytes.at)) % 4;
    framing_check_padding(
        reader,
        cursor_split(&bytes, padding < cursor_left(&bytes) ? padding : cursor_left(&bytes)));
    // The specification does not say whether the padding counts.
    if (size != unpadded && size != unpadded + padding)
        reader_violation(reader, NETTRACE_FRAMING, event->offset,
                         "this event claims %" PRIu32 " bytes, and has %zu", size, unpadded);
    reader->block.content = bytes;
    return true;
}

// The header of a block of rows is its own size, flags and two timestamps.
bool rows_begin(struct nettrace_reader *reader)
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
    struct cursor header = cursor_split(&block->content, size - 4U);
    if (header.failed)
        return block->missing ? reader_cut_short(reader, offset) : reader_malformed_block(reader);
    if (cursor_left(&block->content) == 0 && block->missing == 0)
        reader_empty_block(reader);
    uint64_t oldest = cursor_u64(&header);
    times_begin_block(reader, (struct time_span){oldest, cursor_u64(&header)});
    reader->row = (struct row){0};
    reader->event = (struct nettrace_event){.process = reader->summary.header.process};
    reader->type = NULL;
    return true;
}

bool rows_read_metadata(struct nettrace_reader *reader)
{
    const struct nettrace_event *row = &reader->event;
    while (cursor_left(&reader->block.content) > 0) {
        unsigned changed;
        if (!rows_read(reader, &changed))
            return false;
        if (reader->row.metadata_id != 0)
            reader_violation(reader, NETTRACE_METADATA, row->offset,
                             "the header of a metadata record has the metadata id %" PRIu32
                             ", not 0",
                             reader->row.metadata_id);
        struct cursor record = {row->payload, row->payload + row->payload_size, false};
        if (!metadata_read_record(reader, record, row->offset))
            return false;
    }
    return true;
}

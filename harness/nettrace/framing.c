// Reads the header of a trace, and finds where each block starts and ends.
// Formats 4 and 5:  "Nettrace", 20, "!FastSerialization.1", objects, 1
//   object:         5, 5, 1, version, oldest reader version, name length, name, 6, content, 6
//   block content:  size, zeros up to a multiple of four in the stream, that many bytes
// Format 6:         "Nettrace", 0, major version, minor version, blocks, an empty block of kind 0
//   block:          24-bit size, 8-bit kind, that many bytes
// Other numbers have 32 bits. Nothing is consumed until a whole piece has arrived, so each function
// here can simply be called again after a wait.
#include "base/number.h"
#include "nettrace/state.h"

enum {
    TAG_NULL = 1,
    TAG_BEGIN = 5,
    TAG_END = 6,
    LONGEST_NAME = 64,
    TRACE_OBJECT_SIZE = 48,
};

static const char magic[] = "Nettrace";
static const char serialization[] = "!FastSerialization.1";

// The first `size` unconsumed bytes, which must exist.
static bool require_bytes(struct nettrace_reader *reader, size_t size, struct cursor *bytes)
{
    if (!input_peek(reader, size, bytes))
        return false;
    if (cursor_left(bytes) < size)
        return reader_cut_short(reader, reader->block.offset);
    bytes->end = bytes->at + size;
    return true;
}

// Lengthens a cursor that started at the first unconsumed byte, so that `size` more can be read.
static bool require_more(struct nettrace_reader *reader, size_t size, struct cursor *bytes)
{
    size_t used = (size_t)(bytes->at - reader->input.bytes) - reader->input.start;
    return require_bytes(reader, used + size, bytes) && cursor_take(bytes, used);
}

static bool bytes_are(struct cursor bytes, const char *text)
{
    return cursor_left(&bytes) == strlen(text) && memcmp(bytes.at, text, strlen(text)) == 0;
}

static bool refuse_other_format(struct nettrace_reader *reader)
{
    static const struct {
        const char *start;
        size_t size;
        const char *what;
    } formats[] = {
        {"\x14\0\0\0!FastSerialization.1", 24,
         "this is NetPerf, the format of .NET Core 2, which NetTrace replaced; it is not read"},
        {"\xfd\x37zXZ", 5, "this is compressed with xz; unpack it first"},
        {"\x1f\x8b", 2, "this is compressed with gzip; unpack it first"},
        {"\x28\xb5\x2f\xfd", 4, "this is compressed with zstd; unpack it first"},
        {"PK\3\4", 4, "this is a zip archive; unpack it first"},
        {"\xff\xfeN\0e\0t\0", 8,
         "this trace was saved as UTF-16 text, as PowerShell's > does, which destroys it"},
    };
    struct cursor bytes;
    if (!input_peek(reader, 24, &bytes))
        return false;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (cursor_left(&bytes) >= formats[i].size &&
            memcmp(bytes.at, formats[i].start, formats[i].size) == 0)
            return reader_unreadable(reader, 0, "%s", formats[i].what);
    }
    return reader_unreadable(reader, 0, "this is not a NetTrace file: it does not start with '%s'",
                             magic);
}

struct object_type {
    uint32_t version;
    uint32_t oldest_reader;
    struct cursor name; // valid until more bytes are asked for
};

static void check_version(struct nettrace_reader *reader, const struct object_type *type,
                          uint32_t first, uint64_t offset)
{
    uint32_t least = type->oldest_reader > first ? type->oldest_reader : first;
    if (type->version < least)
        reader_violation(reader, NETTRACE_FRAMING, offset,
                         "this %s has the version %" PRIu32 ", and must have at least %" PRIu32,
                         block_name(reader->block.kind), type->version, least);
}

void framing_check_padding(struct nettrace_reader *reader, struct cursor padding)
{
    if (little_endian(padding.at, cursor_left(&padding)) != 0)
        reader_violation(reader, NETTRACE_FRAMING, reader_offset_of(reader, padding.at),
                         "this padding is not all zeros");
}

// Reads as far as the end of an object's type.
static bool read_object_type(struct nettrace_reader *reader, struct cursor *bytes,
                             struct object_type *type)
{
    if (!require_more(reader, 15, bytes))
        return false;
    uint64_t offset = reader_offset_of(reader, bytes->at);
    if (cursor_number(bytes, 3) != (TAG_BEGIN | TAG_BEGIN << 8 | TAG_NULL << 16))
        return reader_damaged(reader, NETTRACE_FRAMING, offset,
                              "an object should start here with the bytes 05 05 01");
    type->version = cursor_u32(bytes);
    type->oldest_reader = cursor_u32(bytes);
    uint32_t length = cursor_u32(bytes);
    if (length > LONGEST_NAME)
        return reader_damaged(reader, NETTRACE_FRAMING, offset + 11,
                              "an object's name cannot be %" PRIu32 " bytes long%s", length,
                              swap_hint(length, LONGEST_NAME));
    if (!require_more(reader, length + 1, bytes))
        return false;
    type->name = cursor_split(bytes, length);
    if (cursor_u8(bytes) != TAG_END)
        return reader_damaged(reader, NETTRACE_FRAMING, offset + 15 + length,
                              "an object's type should end here with the byte 06");
    return true;
}

static void read_clock(struct cursor *bytes, struct nettrace_header *header)
{
    header->start_utc.year = cursor_u16(bytes);
    header->start_utc.month = cursor_u16(bytes);
    cursor_u16(bytes); // the day of the week
    header->start_utc.day = cursor_u16(bytes);
    header->start_utc.hour = cursor_u16(bytes);
    header->start_utc.minute = cursor_u16(bytes);
    header->start_utc.second = cursor_u16(bytes);
    header->start_utc.millisecond = cursor_u16(bytes);
    header->start_ticks = cursor_u64(bytes);
    header->frequency = cursor_u64(bytes);
    header->pointer_size = cursor_u32(bytes);
}

static bool has_valid_start_time(const struct nettrace_header *header)
{
    static const uint8_t days[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    unsigned year = header->start_utc.year;
    unsigned month = header->start_utc.month;
    bool has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return year >= 1 && year <= 9999 && month < COUNT_OF(days) && header->start_utc.day >= 1 &&
           header->start_utc.day <= days[month] + has_leap_day && header->start_utc.hour < 24 &&
           header->start_utc.minute < 60 && header->start_utc.second < 60 &&
           header->start_utc.millisecond < 1000;
}

static bool accept_header(struct nettrace_reader *reader, const struct nettrace_header *header,
                          uint64_t offset, const uint8_t *end)
{
    if (header->pointer_size != 4 && header->pointer_size != 8)
        return reader_damaged(reader, NETTRACE_FRAMING, offset + 32,
                              "the pointer size is %" PRIu32 ", not 4 or 8%s", header->pointer_size,
                              swap_hint(header->pointer_size, 8));
    if (header->frequency == 0 || header->frequency > INT64_MAX)
        return reader_damaged(reader, NETTRACE_FRAMING, offset + 24,
                              "the clock's frequency is %" PRId64, (int64_t)header->frequency);
    if (!has_valid_start_time(header))
        reader_violation(reader, NETTRACE_FRAMING, offset, "the trace's start is no date and time");
    reader->summary.header = *header;
    reader->event.process = header->process;
    input_consume(reader, end);
    return true;
}

static bool read_header_v4(struct nettrace_reader *reader, struct cursor bytes)
{
    if (!require_more(reader, strlen(serialization), &bytes))
        return false;
    if (!bytes_are(cursor_split(&bytes, strlen(serialization)), serialization))
        return reader_damaged(reader, NETTRACE_FRAMING, 12, "'%s' should be here", serialization);
    struct object_type type = {0};
    if (!read_object_type(reader, &bytes, &type))
        return false;
    if (!bytes_are(type.name, "Trace"))
        return reader_damaged(reader, NETTRACE_FRAMING, 32, "the first object is not 'Trace'");
    if (*swap_hint(type.oldest_reader, 5))
        return reader_damaged(reader, NETTRACE_FRAMING, 39, "the trace is " BYTE_SWAPPED);
    if (type.oldest_reader > 5)
        return reader_unreadable(reader, 39,
                                 "the trace needs a reader of version %" PRIu32
                                 " of its objects, and this one reads 4 and 5",
                                 type.oldest_reader);
    if (!require_more(reader, TRACE_OBJECT_SIZE, &bytes))
        return false;
    uint64_t offset = reader_offset_of(reader, bytes.at);
    struct nettrace_header header = {.format = 4};
    read_clock(&bytes, &header);
    header.process = cursor_u32(&bytes);
    header.processor_count = cursor_u32(&bytes);
    header.sampling_interval_ns = cursor_u32(&bytes);
    reader->expects_object_end = true;
    check_version(reader, &type, 4, 35);
    return accept_header(reader, &header, offset, bytes.at);
}

static void read_header_entry(struct nettrace_reader *reader, struct cursor *bytes,
                              struct nettrace_header *header)
{
    struct cursor key = reader_string(reader, bytes);
    struct cursor value = reader_string(reader, bytes);
    char digits[24] = {0};
    uint64_t number;
    if (cursor_left(&value) < sizeof digits)
        cursor_copy(&value, digits, cursor_left(&value));
    if (!number_parse_unsigned(digits, &number))
        return;
    if (bytes_are(key, "ProcessId"))
        header->process = (uint32_t)number;
    else if (bytes_are(key, "HardwareThreadCount"))
        header->processor_count = (uint32_t)number;
    else if (bytes_are(key, "ExpectedCPUSamplingRate"))
        header->sampling_interval_ns = (uint32_t)number;
}

static bool read_header_v6(struct nettrace_reader *reader, struct cursor bytes)
{
    if (!require_more(reader, 12, &bytes))
        return false;
    uint32_t major = cursor_u32(&bytes);
    uint32_t minor = cursor_u32(&bytes);
    if (byte_swapped(major, 4) == 6)
        return reader_damaged(reader, NETTRACE_FRAMING, 12, "the trace is " BYTE_SWAPPED);
    if (major != 6)
        return reader_unreadable(reader, 12,
                                 "this is NetTrace %" PRIu32 ".%" PRIu32
                                 ", and the newest that can be read is 6",
                                 major, minor);
    uint32_t word = cursor_u32(&bytes);
    if (word >> 24 != BLOCK_TRACE)
        return reader_damaged(reader, NETTRACE_FRAMING, 20, "the first block is not the header");
    if (!require_more(reader, word & 0xffffff, &bytes))
        return false;
    struct nettrace_header header = {.format = 6};
    read_clock(&bytes, &header);
    for (uint32_t left = cursor_u32(&bytes); left > 0 && !bytes.failed; left--)
        read_header_entry(reader, &bytes, &header);
    if (bytes.failed)
        return reader_damaged(reader, NETTRACE_FRAMING, 20,
                              "the content of the header runs past its end");
    reader->minor_version = minor;
    reader_extra_bytes(reader, &bytes);
    return accept_header(reader, &header, 24, bytes.end);
}

static bool read_header(struct nettrace_reader *reader)
{
    struct cursor bytes;
    reader->block.kind = BLOCK_TRACE;
    if (!input_peek(reader, strlen(magic), &bytes))
        return false;
    size_t size = cursor_left(&bytes) < strlen(magic) ? cursor_left(&bytes) : strlen(magic);
    if (size == 0)
        return reader_damaged(reader, NETTRACE_FRAMING, 0, "the trace is empty");
    if (memcmp(bytes.at, magic, size) != 0)
        return refuse_other_format(reader);
    if (!require_bytes(reader, 12, &bytes))
        return false;
    cursor_take(&bytes, strlen(magic));
    uint32_t length = cursor_u32(&bytes);
    if (length == 0)
        return read_header_v6(reader, bytes);
    if (length == strlen(serialization))
        return read_header_v4(reader, bytes);
    return reader_damaged(reader, NETTRACE_FRAMING, 8,
                          "the number after '%s' is %" PRIu32 ", not 20 or 0%s", magic, length,
                          swap_hint(length, 20));
}

// The events of a block that is cut short are still read; other blocks are of no use in part.
static bool take_content(struct nettrace_reader *reader, size_t header_size, size_t size)
{
    struct block *block = &reader->block;
    struct cursor bytes;
    if (!input_peek(reader, header_size + size, &bytes))
        return false;
    cursor_take(&bytes, header_size);
    block->missing = size > cursor_left(&bytes) ? size - cursor_left(&bytes) : 0;
    if (bytes.failed || (block->missing > 0 && block->kind != BLOCK_EVENTS))
        return reader_cut_short(reader, block->offset);
    block->content = cursor_split(&bytes, size - block->missing);
    input_consume(reader, bytes.at);
    return true;
}

static bool next_block_v4(struct nettrace_reader *reader, struct cursor bytes)
{
    static const char *const names[] = {
        [BLOCK_EVENTS] = "EventBlock",
        [BLOCK_METADATA] = "MetadataBlock",
        [BLOCK_SEQUENCE_POINT] = "SPBlock",
        [BLOCK_STACKS] = "StackBlock",
    };
    struct block *block = &reader->block;
    if (bytes.at[0] == TAG_NULL) {
        block->kind = BLOCK_END;
        return take_content(reader, 1, 0);
    }
    struct object_type type = {0};
    if (!read_object_type(reader, &bytes, &type))
        return false;
    for (enum block_kind kind = BLOCK_EVENTS; kind <= BLOCK_STACKS; kind++) {
        if (bytes_are(type.name, names[kind]))
            block->kind = kind;
    }
    if (block->kind == BLOCK_UNKNOWN)
        return reader_damaged(reader, NETTRACE_FRAMING, block->offset,
                              "there is no kind of object called '%.*s'",
                              (int)cursor_left(&type.name), (const char *)type.name.at);
    if (type.oldest_reader > 2)
        return reader_damaged(reader, NETTRACE_FRAMING, block->offset + 7,
                              "this %s needs a reader of version %" PRIu32 ", not 2%s",
                              block_name(block->kind), type.oldest_reader,
                              swap_hint(type.oldest_reader, 2));
    if (!require_more(reader, 4, &bytes))
        return false;
    uint64_t offset = reader_offset_of(reader, bytes.at);
    uint32_t size = cursor_u32(&bytes);
    if (size > LIMIT_BLOCK_SIZE)
        return reader_damaged(reader, NETTRACE_FRAMING, offset,
                              "this %s claims %" PRIu32 " bytes, and the limit is %d%s",
                              block_name(block->kind), size, LIMIT_BLOCK_SIZE,
                              swap_hint(size, 1 << 17));
    uint64_t content_offset = (offset + 4 + 3) & ~UINT64_C(3);
    if (!take_content(reader, (size_t)(content_offset - block->offset), size))
        return false;
    // Only now, since all of the above is done again after a wait.
    const uint8_t *content = block->content.at;
    check_version(reader, &type, 2, block->offset + 3);
    framing_check_padding(reader,
                          (struct cursor){content - (content_offset - offset - 4), content, false});
    reader->expects_object_end = true;
    return true;
}

static bool next_block_v6(struct nettrace_reader *reader)
{
    struct cursor bytes;
    if (!require_bytes(reader, 4, &bytes))
        return false;
    uint32_t word = cursor_u32(&bytes);
    // A later minor version may add kinds, which are passed over.
    if (word >> 24 < BLOCK_UNKNOWN)
        reader->block.kind = (enum block_kind)(word >> 24);
    if (reader->block.kind == BLOCK_TRACE)
        return reader_damaged(reader, NETTRACE_FRAMING, reader->block.offset,
                              "the trace has a second header");
    return take_content(reader, 4, word & 0xffffff);
}

static bool end_object(struct nettrace_reader *reader)
{
    struct cursor bytes;
    if (!input_peek(reader, 1, &bytes))
        return false;
    uint64_t offset = reader_offset_of(reader, bytes.at);
    if (cursor_left(&bytes) == 0)
        return reader_cut_short(reader, offset);
    if (cursor_u8(&bytes) != TAG_END)
        return reader_damaged(reader, NETTRACE_FRAMING, offset,
                              "the %s that starts at byte %" PRIu64
                              " should end here with the byte 06",
                              block_name(reader->block.kind), reader->block.offset);
    input_consume(reader, bytes.at);
    reader->expects_object_end = false;
    return true;
}

bool framing_begin(struct nettrace_reader *reader)
{
    return reader->summary.header.format != 0 || read_header(reader);
}

bool framing_next_block(struct nettrace_reader *reader)
{
    if (!framing_begin(reader))
        return false;
    if (reader->expects_object_end && !end_object(reader))
        return false;
    struct cursor bytes;
    if (!input_peek(reader, 1, &bytes))
        return false;
    uint64_t offset = reader_offset_of(reader, bytes.at);
    reader->block = (struct block){.kind = BLOCK_UNKNOWN, .offset = offset};
    if (reader->summary.has_end_marker) {
        if (cursor_left(&bytes) > 0)
            return reader_damaged(reader, NETTRACE_END_MARKER, offset,
                                  "more bytes follow the end marker");
        reader->status = NETTRACE_END;
        return false;
    }
    if (cursor_left(&bytes) == 0)
        return reader_damaged(reader, NETTRACE_END_MARKER, offset,
                              "the trace ends with no end marker: its writer did not finish it");
    return reader_is_v6(reader) ? next_block_v6(reader) : next_block_v4(reader, bytes);
}

bool framing_guess_block(const uint8_t *bytes, uint64_t offset, bool is_v6,
                         struct block_extent *extent)
{
    if (is_v6) {
        uint64_t end = offset + 4 + little_endian(bytes, 3);
        *extent = (struct block_extent){bytes[3] == BLOCK_EVENTS, offset + 4, end, end};
        return true;
    }
    uint64_t name_length = little_endian(bytes + 11, 4);
    if (bytes[0] != TAG_BEGIN || 20 + name_length > GUESS_SIZE_V4)
        return false;
    uint64_t content = (offset + 20 + name_length + 3) & ~UINT64_C(3);
    uint64_t end = content + little_endian(bytes + 16 + name_length, 4);
    *extent = (struct block_extent){bytes[15] == 'E', content, end, end + 1};
    return true;
}

#include "nettrace/test_writer.h"

#include "base/utf.h"

#include <stdarg.h>

static void pack_number(struct text *bytes, uint64_t number, int size)
{
    for (int i = 0; i < size; i++)
        text_append_char(bytes, (char)(number >> 8 * i));
}

static void pack_varuint(struct text *bytes, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        text_append_char(bytes, (char)(number | 0x80));
    text_append_char(bytes, (char)number);
}

static void pack_string(struct text *bytes, char letter, const char *string)
{
    if (letter == 's')
        pack_varuint(bytes, strlen(string));
    if (letter != 'w') {
        text_append(bytes, string);
        return;
    }
    utf8_append_as_utf16(bytes, string);
    pack_number(bytes, 0, 2);
}

static void pack_list(struct text *bytes, const char *pattern, va_list values)
{
    for (; *pattern; pattern++) {
        if (*pattern == '8') {
            pack_number(bytes, va_arg(values, uint64_t), 8);
        } else if (*pattern == 'v') {
            pack_varuint(bytes, va_arg(values, uint64_t));
        } else if (strchr("wsr", *pattern)) {
            pack_string(bytes, *pattern, va_arg(values, const char *));
        } else if (strchr("bB", *pattern)) {
            struct text part = va_arg(values, struct text);
            pack_number(bytes, part.length, *pattern == 'B' ? 2 : 0);
            text_append_bytes(bytes, part.bytes, part.length);
            text_free(&part);
        } else if (*pattern != ' ') {
            pack_number(bytes, va_arg(values, unsigned), *pattern - '0');
        }
    }
}

void pack(struct text *bytes, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    pack_list(bytes, pattern, values);
    va_end(values);
}

struct text packed(const char *pattern, ...)
{
    struct text bytes = {0};
    va_list values;
    va_start(values, pattern);
    pack_list(&bytes, pattern, values);
    va_end(values);
    return bytes;
}

static void pad(struct text *bytes)
{
    while (bytes->length % 4 != 0)
        pack(bytes, "1", 0);
}

static void begin_object(struct text *bytes, const char *name, int version)
{
    pack(bytes, "111 44 4r 1", 5, 5, 1, version, version, (int)strlen(name), name, 6);
}

void write_header(struct test_writer *writer, int pointer_size)
{
    struct text clock =
        packed("22222222 88 4", 2024, 5, 1, 6, 7, 8, 9, 10, U64(1000), U64(1000000), pointer_size);
    if (writer->is_v6) {
        pack(&writer->bytes, "r 444", "Nettrace", 0, 6, writer->minor_version);
        write_block(writer, 1,
                    packed("b 4 ss ss ss", clock, 3, "ProcessId", "77", "HardwareThreadCount", "4",
                           "ExpectedCPUSamplingRate", "2000000"));
        return;
    }
    pack(&writer->bytes, "r 4r", "Nettrace", 20, "!FastSerialization.1");
    begin_object(&writer->bytes, "Trace", 4);
    pack(&writer->bytes, "b 444 1", clock, 77, 4, 2000000, 6);
}

void write_block(struct test_writer *writer, int kind, struct text content)
{
    static const char *const names[] = {"",        "",          "EventBlock", "MetadataBlock",
                                        "SPBlock", "StackBlock"};
    if (writer->is_v6) {
        pack(&writer->bytes, "4b", (int)content.length | kind << 24, content);
        return;
    }
    begin_object(&writer->bytes, names[kind], 2);
    pack(&writer->bytes, "4", (int)content.length);
    pad(&writer->bytes);
    pack(&writer->bytes, "b1", content, 6);
}

static struct text guid_of(uint8_t byte)
{
    uint64_t half = byte * 0x0101010101010101ULL;
    return packed("88", half, half);
}

static void write_plain_row(struct test_writer *writer, struct test_event event)
{
    struct text row =
        packed("44 88 44 8", event.metadata_id | (event.is_sorted ? 0 : 1U << 31), event.sequence,
               event.thread, event.capture_thread, 0, event.stack_id, event.timestamp);
    if (writer->is_v6)
        pack(&row, "4", event.activity);
    else
        pack(&row, "bb", guid_of(event.activity), guid_of(event.related_activity));
    pack(&row, "4b", (int)event.payload.length, event.payload);
    if (!writer->is_v6)
        pad(&row);
    pack(&writer->rows, "4b", (int)row.length, row);
}

static void write_compressed_row(struct test_writer *writer, struct test_event event)
{
    const struct test_event *last = &writer->previous;
    struct text *rows = &writer->rows;
    bool jumps = event.metadata_id != 0 && (event.capture_thread != last->capture_thread ||
                                            event.sequence != last->sequence + 1);
    int flags = (event.metadata_id != last->metadata_id) | jumps << 1 |
                (event.thread != last->thread) << 2 | (event.stack_id != last->stack_id) << 3 |
                (event.activity != last->activity) << 4 |
                (event.related_activity != last->related_activity) << 5 | event.is_sorted << 6 |
                (event.payload.length != last->payload.length) << 7;
    pack(rows, "1", flags);
    pack(rows, flags & 1 ? "v" : "", U64(event.metadata_id));
    pack(rows, flags & 2 ? "vvv" : "", U64(event.sequence - last->sequence - 1),
         event.capture_thread, U64(0));
    pack(rows, flags & 4 ? "v" : "", event.thread);
    pack(rows, flags & 8 ? "v" : "", U64(event.stack_id));
    pack(rows, "v", event.timestamp - last->timestamp);
    if (flags & 16)
        pack(rows, "b", writer->is_v6 ? packed("v", U64(event.activity)) : guid_of(event.activity));
    if (flags & 32)
        pack(rows, "b", guid_of(event.related_activity));
    pack(rows, flags & 128 ? "v" : "", U64(event.payload.length));
    pack(rows, "b", event.payload);
}

void write_event(struct test_writer *writer, struct test_event event)
{
    if (event.capture_thread == 0)
        event.capture_thread = event.thread;
    if (writer->rows.length == 0 || event.timestamp < writer->oldest)
        writer->oldest = event.timestamp;
    if (writer->rows.length == 0 || event.timestamp > writer->newest)
        writer->newest = event.timestamp;
    if (writer->plain_headers)
        write_plain_row(writer, event);
    else
        write_compressed_row(writer, event);
    writer->previous = event;
}

static void end_rows(struct test_writer *writer, int kind)
{
    write_block(writer, kind,
                packed("22 88 b", 20, !writer->plain_headers, writer->oldest, writer->newest,
                       writer->rows));
    writer->rows = (struct text){0};
    writer->previous = (struct test_event){0};
}

void end_event_block(struct test_writer *writer)
{
    end_rows(writer, EVENT_BLOCK);
}

void write_metadata(struct test_writer *writer, int metadata_id, const char *provider, int id,
                    const char *name, int version, struct text fields)
{
    if (writer->is_v6) {
        struct text extras = packed("18 11 11 1s", 3, U64(1), 8, 4, 9, version, 5, "described");
        write_block(
            writer, METADATA_BLOCK,
            packed("2B", 0,
                   packed("vs vs bB", U64(metadata_id), provider, U64(id), name, fields, extras)));
        return;
    }
    struct text record = packed("4w 4w 844 b", metadata_id, provider, id, name,
                                writer->keywords | 1, version, 4 + writer->is_verbose, fields);
    write_event(writer, (struct test_event){.payload = record});
    end_rows(writer, METADATA_BLOCK);
}

void write_end(struct test_writer *writer)
{
    if (writer->rows.length > 0)
        end_event_block(writer);
    pack(&writer->bytes, writer->is_v6 ? "4" : "1", writer->is_v6 ? 0 : 1);
}

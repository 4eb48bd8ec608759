#include "nettrace/writer.h"

#include "ipc/request.h"
#include "platform/system.h"

#include <string.h>
#include <time.h>

enum {
    TAG_NULL = 1,
    TAG_BEGIN = 5,
    TAG_END = 6,
    BLOCK_HEADER_SIZE = 20,
    ROW_HEADER_SIZE = 76,
    NANOSECONDS_PER_SECOND = 1000000000,
    SAMPLING_INTERVAL_NS = 1000000,
};

static void append_bytes(struct nettrace_writer *writer, const void *bytes, size_t size)
{
    text_append_bytes(&writer->bytes, bytes, size);
    writer->size += size;
}

static void append_number(struct nettrace_writer *writer, uint64_t number, size_t size)
{
    ipc_append_number(&writer->bytes, number, size);
    writer->size += size;
}

static void append_counted(struct nettrace_writer *writer, const char *string)
{
    append_number(writer, strlen(string), 4);
    append_bytes(writer, string, strlen(string));
}

static void begin_object(struct nettrace_writer *writer, const char *type, uint32_t version)
{
    append_bytes(writer, (const char[]){TAG_BEGIN, TAG_BEGIN, TAG_NULL}, 3);
    append_number(writer, version, 4);
    append_number(writer, version, 4); // the oldest reader that understands it
    append_counted(writer, type);
    append_number(writer, TAG_END, 1);
}

void nettrace_write_header(struct nettrace_writer *writer, uint32_t process, uint64_t time_ns)
{
    const struct tm *utc = gmtime(&(time_t){time(NULL)});
    const int date[] = {utc->tm_year + 1900, utc->tm_mon + 1, utc->tm_wday, utc->tm_mday,
                        utc->tm_hour,        utc->tm_min,     utc->tm_sec,  0};
    writer->now = time_ns;
    append_bytes(writer, "Nettrace", 8);
    append_counted(writer, "!FastSerialization.1");
    begin_object(writer, "Trace", 4);
    for (size_t i = 0; i < sizeof date / sizeof *date; i++)
        append_number(writer, (uint64_t)date[i], 2);
    append_number(writer, time_ns, 8);
    append_number(writer, NANOSECONDS_PER_SECOND, 8);
    append_number(writer, sizeof(void *), 4);
    append_number(writer, process, 4);
    append_number(writer, system_core_count(), 4);
    append_number(writer, SAMPLING_INTERVAL_NS, 4);
    append_number(writer, TAG_END, 1);
}

// Uncompressed. A clear top bit in the metadata id says that the event is sorted.
static void append_row(struct text *rows, const struct nettrace_row *row, uint64_t sequence)
{
    size_t padding = (0 - row->payload_size) % 4;
    ipc_append_number(rows, ROW_HEADER_SIZE + row->payload_size + padding, 4);
    ipc_append_number(rows, row->metadata_id, 4);
    ipc_append_number(rows, sequence, 4);
    ipc_append_number(rows, row->thread, 8);
    ipc_append_number(rows, row->thread, 8);
    ipc_append_number(rows, NETTRACE_NO_PROCESSOR, 4);
    ipc_append_number(rows, 0, 4); // no stack
    ipc_append_number(rows, row->time_ns, 8);
    text_append_bytes(rows, &row->activity, sizeof row->activity);
    text_append_bytes(rows, &row->related_activity, sizeof row->related_activity);
    ipc_append_number(rows, row->payload_size, 4);
    text_append_bytes(rows, row->payload, row->payload_size);
    ipc_append_number(rows, 0, padding);
}

static void begin_block(struct nettrace_writer *writer, const char *type, size_t size)
{
    begin_object(writer, type, 2);
    append_number(writer, size, 4);
    append_number(writer, 0, (size_t)((0 - writer->size) % 4));
}

static void append_block(struct nettrace_writer *writer, const char *type, struct text *rows,
                         uint64_t oldest)
{
    begin_block(writer, type, BLOCK_HEADER_SIZE + rows->length);
    append_number(writer, BLOCK_HEADER_SIZE, 2);
    append_number(writer, 0, 2); // no flags
    append_number(writer, oldest, 8);
    append_number(writer, writer->now, 8);
    append_bytes(writer, rows->bytes, rows->length);
    append_number(writer, TAG_END, 1);
    writer->bytes.failed |= rows->failed;
    text_truncate(rows, 0);
}

uint32_t nettrace_write_metadata(struct nettrace_writer *writer, const void *record, size_t size)
{
    size_t unused = writer->metadata_ids.count + 1;
    const size_t *id = map_insert(&writer->metadata_ids, record, size, unused);
    writer->bytes.failed |= !id;
    if (!id || *id != unused)
        return id ? (uint32_t)*id : 0;
    struct text payload = {0};
    struct text rows = {0};
    ipc_append_number(&payload, unused, 4);
    text_append_bytes(&payload, record, size);
    append_row(&rows,
               &(struct nettrace_row){.time_ns = writer->now,
                                      .payload = text_string(&payload),
                                      .payload_size = payload.length},
               0);
    rows.failed |= payload.failed;
    append_block(writer, "MetadataBlock", &rows, writer->now);
    text_free(&payload);
    text_free(&rows);
    return (uint32_t)unused;
}

static uint64_t next_sequence(struct nettrace_writer *writer, uint64_t thread)
{
    size_t *sequence = map_insert(&writer->sequences, &thread, sizeof thread, 0);
    writer->bytes.failed |= !sequence;
    return sequence ? ++*sequence : 0;
}

void nettrace_write_event(struct nettrace_writer *writer, const struct nettrace_row *row)
{
    if (writer->rows.length == 0)
        writer->oldest = row->time_ns;
    writer->now = row->time_ns;
    append_row(&writer->rows, row, next_sequence(writer, row->thread));
}

// A gap alone would not show the loss of a thread's last event, so this writes a sequence point.
void nettrace_write_loss(struct nettrace_writer *writer, uint64_t thread)
{
    nettrace_write_block(writer);
    begin_block(writer, "SPBlock", 8 + 4 + 8 + 4);
    append_number(writer, writer->now, 8);
    append_number(writer, 1, 4); // threads
    append_number(writer, thread, 8);
    append_number(writer, next_sequence(writer, thread), 4);
    append_number(writer, TAG_END, 1);
}

void nettrace_write_block(struct nettrace_writer *writer)
{
    if (writer->rows.length > 0)
        append_block(writer, "EventBlock", &writer->rows, writer->oldest);
}

void nettrace_write_end(struct nettrace_writer *writer)
{
    nettrace_write_block(writer);
    append_number(writer, TAG_NULL, 1);
}

void nettrace_writer_free(struct nettrace_writer *writer)
{
    text_free(&writer->bytes);
    text_free(&writer->rows);
    map_free(&writer->metadata_ids);
    map_free(&writer->sequences);
}

// The step `file`: what the target left in its folder, as a reply.
#include "drive/case_run.h"

#include "base/file.h"
#include "nettrace/cursor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEX_BYTES = 64,
    LONGEST_TEXT = 64 * 1024 * 1024,
};

static void append_start(int file, size_t size, struct text *content)
{
    char chunk[64 * 1024];
    for (ssize_t got = 1; content->length < size && got > 0 && !content->failed;) {
        size_t left = size - content->length;
        got = io_read(file, chunk, left < sizeof chunk ? left : sizeof chunk);
        text_append_bytes(content, chunk, got > 0 ? (size_t)got : 0);
    }
}

static bool wants_text(const struct step *step)
{
    return step->name || node_get(node_get(step->source, "reply"), "text");
}

static void read_content(int file, const struct step *step, struct record *reply)
{
    struct text content = {0};
    struct text hex = {0};
    append_start(file, wants_text(step) ? LONGEST_TEXT : HEX_BYTES, &content);
    for (size_t i = 0; i < content.length && i < HEX_BYTES; i++)
        text_format(&hex, "%02x", (unsigned char)content.bytes[i]);
    record_set(reply, "hex", text_string(&hex));
    for (size_t i = 0; i < content.length; i++)
        content.bytes[i] = content.bytes[i] ? content.bytes[i] : '\n';
    if (wants_text(step))
        record_set(reply, "text", text_string(&content));
    reply->failed |= content.failed || hex.failed;
    text_free(&content);
    text_free(&hex);
}

static void walk_records(int file, uint64_t file_size, const struct step_records *layout,
                         struct record *reply)
{
    uint64_t count = 0;
    uint64_t at = layout->from;
    unsigned char bytes[4];
    while (at < file_size && io_seek(file, (int64_t)(at + layout->size_at)) &&
           io_read(file, bytes, sizeof bytes) == sizeof bytes) {
        uint64_t size = little_endian(bytes, sizeof bytes);
        if (size < layout->size_at + sizeof bytes || size > file_size - at)
            break;
        at += size;
        count++;
    }
    record_format(reply, "records", "%" PRIu64, count);
    record_format(reply, "left-over", "%" PRIu64, at <= file_size ? file_size - at : file_size);
}

static void describe_file(const char *path, const struct step *step, struct record *reply)
{
    struct fs_status status = fs_link_status(path);
    record_set(reply, "name", strrchr(path, '/') + 1);
    record_format(reply, "size", "%" PRIu64, status.size);
    record_format(reply, "mode", "%o", status.permissions);
    // Opening a pipe would wait for ever.
    int file = status.kind == FS_FILE ? io_open(path, IO_READ) : -1;
    if (file >= 0)
        read_content(file, step, reply);
    if (file >= 0 && step->records.is_wanted)
        walk_records(file, status.size, &step->records, reply);
    io_close(file);
}

void case_run_find_files(const struct case_run *case_run, const struct step *step,
                         struct record *reply)
{
    string_array found = {0};
    reply->failed |= !file_find(case_run->folder, step->glob, &reply->arena, &found);
    record_format(reply, "count", "%zu", found.count);
    if (found.count > 0)
        describe_file(found.items[0], step, reply);
    free(found.items);
}

// Buffers the bytes of a reader's source.
#include "nettrace/state.h"
#include "platform/io.h"

#include <errno.h>
#include <stdlib.h>

enum {
    // Holds two of a runtime's blocks, and still fits the processor's cache.
    FIRST_CAPACITY = 256 * 1024,
    // Reading only a little past what is wanted leaves little to move before the next block.
    READ_AHEAD = 16 * 1024,
};

// The buffer grows only for bytes that have really arrived, whatever size is wanted.
static bool make_room(struct input *input, size_t wanted, size_t arriving)
{
    if (input->start > 0 && input->start + wanted > input->capacity) {
        memmove(input->buffer, input->buffer + input->start, input->end - input->start);
        input->base += input->start;
        input->end -= input->start;
        input->start = 0;
    }
    size_t capacity = input->capacity ? input->capacity : FIRST_CAPACITY;
    while (capacity - input->end < arriving)
        capacity *= 2;
    if (capacity == input->capacity)
        return true;
    uint8_t *grown = realloc(input->buffer, capacity + INPUT_PADDING);
    if (!grown)
        return false;
    input->bytes = input->buffer = grown;
    input->capacity = capacity;
    return true;
}

static void note_arrival(struct input *input, size_t size)
{
    input->end += size;
    memset(input->buffer + input->end, 0, INPUT_PADDING);
}

ssize_t input_read_source(const struct nettrace_source *source, void *buffer, size_t size)
{
    return source->read ? source->read(source->context, buffer, size)
                        : io_read(source->descriptor, buffer, size);
}

static bool wait_for_bytes(struct nettrace_reader *reader)
{
    reader->status = NETTRACE_WAITING;
    return false;
}

static bool read_more(struct nettrace_reader *reader, size_t wanted)
{
    struct input *input = &reader->input;
    if (input->is_lent)
        return wait_for_bytes(reader);
    if (!make_room(input, wanted, 1))
        return reader_out_of_memory(reader);
    size_t stop = input->start + wanted + READ_AHEAD;
    size_t size = (stop < input->capacity ? stop : input->capacity) - input->end;
    errno = input->failure;
    ssize_t got =
        input->failure ? -1 : input_read_source(&input->source, input->buffer + input->end, size);
    input->failure = 0;
    if (got < 0 ? errno == EAGAIN : got == 0 && input->follow)
        return wait_for_bytes(reader);
    // A socket is reset, not closed, when its peer dies with bytes unread.
    if (got < 0 && errno != ECONNRESET) {
        reader->summary.size = input->base + input->end;
        return reader_unreadable(reader, reader->summary.size, "cannot read: %s", strerror(errno));
    }
    input->ended = got <= 0;
    note_arrival(input, got > 0 ? (size_t)got : 0);
    return true;
}

bool input_peek(struct nettrace_reader *reader, size_t size, struct cursor *bytes)
{
    struct input *input = &reader->input;
    while (input->end - input->start < size && !input->ended) {
        if (!read_more(reader, size))
            return false;
    }
    *bytes = (struct cursor){input->bytes + input->start, input->bytes + input->end, false};
    // What has been read ahead does not count, since that depends on the source and the threads.
    uint64_t needed =
        reader_offset_of(reader, size < cursor_left(bytes) ? bytes->at + size : bytes->end);
    if (needed > reader->summary.size)
        reader->summary.size = needed;
    return true;
}

static bool append(struct nettrace_reader *reader, const uint8_t *bytes, size_t size)
{
    struct input *input = &reader->input;
    if (size == 0)
        return true;
    if (!make_room(input, input->end - input->start + size, size))
        return reader_out_of_memory(reader);
    memcpy(input->buffer + input->end, bytes, size);
    note_arrival(input, size);
    return true;
}

// Forgets the bytes that have been consumed, and those that have not.
static void point_at(struct input *input, const uint8_t *bytes, size_t size)
{
    input->base += input->start;
    input->bytes = bytes;
    input->start = 0;
    input->end = size;
}

bool input_lend(struct nettrace_reader *reader, const uint8_t *bytes, size_t size)
{
    struct input *input = &reader->input;
    input->is_lent = true;
    if (input->start < input->end)
        return append(reader, bytes, size);
    point_at(input, bytes, size);
    return true;
}

bool input_end_loan(struct nettrace_reader *reader)
{
    struct input *input = &reader->input;
    input->is_lent = false;
    if (input->bytes == input->buffer)
        return true;
    struct cursor rest = {input->bytes + input->start, input->bytes + input->end, false};
    point_at(input, input->buffer, 0);
    return reader->status == NETTRACE_FAULT || append(reader, rest.at, cursor_left(&rest));
}

void input_consume(struct nettrace_reader *reader, const uint8_t *end)
{
    reader->input.start = (size_t)(end - reader->input.bytes);
}

static ssize_t read_bytes(void *context, void *buffer, size_t size)
{
    struct nettrace_bytes *bytes = context;
    if (size > bytes->left)
        size = bytes->left;
    if (size == 0)
        return 0;
    memcpy(buffer, bytes->next, size);
    bytes->next = (const uint8_t *)bytes->next + size;
    bytes->left -= size;
    return (ssize_t)size;
}

struct nettrace_source nettrace_source_of_bytes(struct nettrace_bytes *bytes)
{
    return (struct nettrace_source){.descriptor = -1, .read = read_bytes, .context = bytes};
}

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

// The buffer grows only once it is full of bytes that have really arrived, whatever size is wanted.
static bool make_room(struct input *input, size_t wanted)
{
    if (input->start > 0 && input->start + wanted > input->capacity) {
        memmove(input->bytes, input->bytes + input->start, input->end - input->start);
        input->base += input->start;
        input->end -= input->start;
        input->start = 0;
    }
    if (input->end < input->capacity)
        return true;
    size_t capacity = input->capacity ? input->capacity * 2 : FIRST_CAPACITY;
    uint8_t *grown = realloc(input->bytes, capacity + INPUT_PADDING);
    if (!grown)
        return false;
    input->bytes = grown;
    input->capacity = capacity;
    return true;
}

static bool read_more(struct nettrace_reader *reader, size_t wanted)
{
    struct input *input = &reader->input;
    if (!make_room(input, wanted))
        return reader_out_of_memory(reader);
    size_t stop = input->start + wanted + READ_AHEAD;
    size_t size = (stop < input->capacity ? stop : input->capacity) - input->end;
    uint8_t *place = input->bytes + input->end;
    ssize_t got = input->source.read ? input->source.read(input->source.context, place, size)
                                     : io_read(input->source.descriptor, place, size);
    if (got < 0 ? errno == EAGAIN : got == 0 && input->follow) {
        reader->status = NETTRACE_WAITING;
        return false;
    }
    // A socket is reset, not closed, when its peer dies with bytes unread.
    if (got < 0 && errno != ECONNRESET)
        return reader_unreadable(reader, reader->summary.size, "cannot read: %s", strerror(errno));
    input->ended = got <= 0;
    input->end += got > 0 ? (size_t)got : 0;
    memset(input->bytes + input->end, 0, INPUT_PADDING);
    reader->summary.size = input->base + input->end;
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
    return true;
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

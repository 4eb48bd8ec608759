// Writes JSON's small pieces into a text several times faster than printf would. The put_ functions
// write into room that emit_reserve has made, and return the place after what they wrote.
#ifndef TRACE_EMIT_H
#define TRACE_EMIT_H

#include "base/text.h"
#include "nettrace/cursor.h"
#include "nettrace/event.h"
#include "platform/libc.h"

#include <stdint.h>
#include <string.h>

enum {
    EMIT_NUMBER_ROOM = 32, // for any number, with its sign and quotes
    EMIT_SCALAR_ROOM = 64, // for that, or a GUID, with a comma
    EMIT_CHUNK = 32,
};

// The end of the text, with at least `room` bytes after it; NULL when memory runs out.
static inline char *emit_reserve(struct text *text, size_t room)
{
    if (text->capacity - text->length <= room && !text_reserve(text, room))
        return NULL;
    return text->bytes + text->length;
}

static inline void emit_commit(struct text *text, char *end)
{
    *end = '\0';
    text->length = (size_t)(end - text->bytes);
}

static inline char *put_bytes(char *at, const char *bytes, size_t length)
{
    memcpy(at, bytes, length);
    return at + length;
}

#define PUT_LITERAL(at, literal) put_bytes(at, literal, sizeof(literal) - 1)

// Copies whole chunks, which needs no call. There must be room for one more at both ends.
static inline char *put_chunks(char *at, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length; done += EMIT_CHUNK)
        memcpy(at + done, bytes + done, EMIT_CHUNK);
    return at + length;
}

char *put_long_decimal(char *at, uint64_t number);

static inline char *put_decimal(char *at, uint64_t number)
{
    *at = (char)('0' + number);
    return number < 10 ? at + 1 : put_long_decimal(at, number);
}

// Many readers of JSON keep numbers as doubles, so one that a double would round is a string.
static inline char *put_integer(char *at, bool negative, uint64_t size)
{
    bool quoted = size > UINT64_C(1) << 53;
    if (quoted)
        *at++ = '"';
    if (negative)
        *at++ = '-';
    at = put_decimal(at, size);
    if (quoted)
        *at++ = '"';
    return at;
}

char *put_guid(char *at, const struct nettrace_guid *guid);
// With six decimals.
char *put_milliseconds(char *at, double milliseconds);
// In quotes, after 0x.
char *put_hex(char *at, uint64_t number);

static inline size_t emit_string_room(size_t length)
{
    return 6 * length + 16;
}

// Valid UTF-8, in quotes. Besides what JSON demands, it escapes what a terminal would act on.
char *put_string(char *at, const char *bytes, size_t length);
// The same for UTF-16 that ends with a zero, which it takes from `units`.
char *put_utf16(char *at, struct cursor *units);
void emit_string(struct text *text, const char *string);

#endif

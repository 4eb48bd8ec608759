// Writes JSON's small pieces into a text several times faster than printf would. The put_ functions
// write into room that emit_reserve has made, and return the place after what they wrote.
#ifndef TRACE_EMIT_H
#define TRACE_EMIT_H

#include "base/text.h"
#include "platform/libc.h"

#include <stdint.h>
#include <string.h>

enum {
    EMIT_NUMBER_ROOM = 32, // for any number, with its sign and quotes
};

bool emit_grow(struct text *text, size_t room);

// The end of the text, with at least `room` bytes after it; NULL when memory runs out.
static inline char *emit_reserve(struct text *text, size_t room)
{
    if (text->capacity - text->length <= room && !emit_grow(text, room))
        return NULL;
    return text->bytes + text->length;
}

static inline void emit_commit(struct text *text, char *end)
{
    *end = '\0';
    text->length = (size_t)(end - text->bytes);
}

#define PUT_LITERAL(at, literal) ((char *)mempcpy(at, literal, sizeof(literal) - 1))

char *put_decimal(char *at, uint64_t number);
// Exactly six digits, for a fraction.
char *put_millionths(char *at, uint32_t number);
// In quotes, after 0x.
char *put_hex(char *at, uint64_t number);

static inline size_t emit_string_room(size_t length)
{
    return 6 * length + 16;
}

// Valid UTF-8, in quotes. Besides what JSON demands, it escapes what a terminal would act on.
char *put_string(char *at, const char *bytes, size_t length);
void emit_string(struct text *text, const char *string);

#endif

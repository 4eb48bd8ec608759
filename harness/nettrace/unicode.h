// Turns the strings in a trace into valid UTF-8. What is not valid becomes U+FFFD.
#ifndef NETTRACE_UNICODE_H
#define NETTRACE_UNICODE_H

#include "base/arena.h"
#include "base/utf.h"
#include "nettrace/cursor.h"

// From UTF-16. At the end it gives 0, and the cursor fails.
static inline uint32_t unicode_next_point(struct cursor *units)
{
    uint32_t point = cursor_u16(units);
    if ((point & 0xf800) != 0xd800)
        return point;
    if (point >= 0xdc00 || cursor_left(units) < 2 || (units->at[1] & 0xfc) != 0xdc)
        return UNICODE_REPLACEMENT;
    return 0x10000 + ((point & 0x3ff) << 10 | (cursor_u16(units) & 0x3ffU));
}

// The room that unicode_convert may need, with the NUL.
static inline size_t unicode_room(struct cursor units, size_t unit_size)
{
    return (unit_size == 2 ? cursor_left(&units) / 2 : cursor_left(&units)) * 3 + 1;
}

// From UTF-8 or UTF-16, by `unit_size`. Adds a NUL, and returns the length without it.
size_t unicode_convert(struct cursor units, size_t unit_size, char *output);
// NULL when memory runs out.
const char *unicode_copy(struct arena *arena, struct cursor units, size_t unit_size);
// Whether UTF-16 text is printable ASCII with the bytes of each unit swapped, and too long and
// varied for that to be chance.
bool unicode_looks_swapped(struct cursor units);

#endif

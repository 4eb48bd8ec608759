#include "nettrace/unicode.h"

static char *convert_utf8(struct cursor units, char *output)
{
    while (cursor_left(&units) > 0) {
        uint32_t point = UNICODE_REPLACEMENT;
        size_t width = utf8_decode((const char *)units.at, cursor_left(&units), &point);
        units.at += width ? width : 1;
        output += utf8_put_point(point, output);
    }
    return output;
}

static char *convert_utf16(struct cursor units, char *output)
{
    while (cursor_left(&units) >= 2) {
        // Nearly all text is ASCII, which goes four units at a time.
        uint64_t four = cursor_left(&units) >= 8 ? little_endian(units.at, 8) : UINT64_MAX;
        if ((four & 0xff80ff80ff80ff80) == 0) {
            four = (four | four >> 8) & 0x0000ffff0000ffff;
            uint32_t packed = little_endian_32((uint32_t)(four | four >> 16));
            memcpy(output, &packed, 4);
            output += 4;
            units.at += 8;
        } else {
            output += utf8_put_point(unicode_next_point(&units), output);
        }
    }
    return output;
}

size_t unicode_convert(struct cursor units, size_t unit_size, char *output)
{
    char *end = unit_size == 2 ? convert_utf16(units, output) : convert_utf8(units, output);
    *end = '\0';
    return (size_t)(end - output);
}

const char *unicode_copy(struct arena *arena, struct cursor units, size_t unit_size)
{
    char *copy = arena_allocate(arena, unicode_room(units, unit_size), 1);
    if (copy)
        unicode_convert(units, unit_size, copy);
    return copy;
}

bool unicode_looks_swapped(struct cursor units)
{
    bool varies = false;
    for (const uint8_t *at = units.at; units.end - at >= 2; at += 2) {
        if (at[0] != 0 || at[1] < ' ' || at[1] > '~')
            return false;
        varies |= at[1] != units.at[1];
    }
    return varies && cursor_left(&units) >= 12;
}

#include "base/utf.h"

#include <string.h>

static bool is_surrogate(uint32_t point)
{
    return point >= 0xd800 && point <= 0xdfff;
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        *point = lead;
        return 1;
    }
    size_t width = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
    if (width == 0 || width > size)
        return 0;
    uint32_t value = lead & (0x7fU >> width);
    for (size_t i = 1; i < width; i++) {
        uint8_t next = (uint8_t)bytes[i];
        if ((next & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (next & 0x3fU);
    }
    if (value < smallest[width] || value > 0x10ffff || is_surrogate(value))
        return 0;
    *point = value;
    return width;
}

bool utf8_is_valid(const char *bytes, size_t size)
{
    uint32_t point;
    size_t width = 1;
    for (size_t at = 0; at < size && width > 0; at += width)
        width = utf8_decode(bytes + at, size - at, &point);
    return width > 0;
}

size_t utf8_put_point(uint32_t point, char *bytes)
{
    if (point < 0x80) {
        bytes[0] = (char)point;
        return 1;
    }
    size_t width = point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (size_t i = width - 1; i > 0; i--, point >>= 6)
        bytes[i] = (char)(0x80 | (point & 0x3f));
    bytes[0] = (char)((0xf00U >> width) | point);
    return width;
}

static uint32_t unit_at(const uint8_t *units, size_t index)
{
    return units[2 * index] | (uint32_t)units[2 * index + 1] << 8;
}

void utf16_append_as_utf8(struct text *text, const uint8_t *units, size_t unit_count)
{
    for (size_t i = 0; i < unit_count; i++) {
        uint32_t point = unit_at(units, i);
        if ((point & 0xfc00) == 0xd800 && i + 1 < unit_count &&
            (unit_at(units, i + 1) & 0xfc00) == 0xdc00)
            point = 0x10000 + ((point & 0x3ff) << 10 | (unit_at(units, ++i) & 0x3ff));
        char bytes[4];
        text_append_bytes(text, bytes,
                          utf8_put_point(is_surrogate(point) ? UNICODE_REPLACEMENT : point, bytes));
    }
}

static void append_unit(struct text *text, uint32_t unit)
{
    uint8_t bytes[] = {(uint8_t)unit, (uint8_t)(unit >> 8)};
    text_append_bytes(text, bytes, sizeof bytes);
}

void utf8_append_as_utf16(struct text *text, const char *string)
{
    size_t size = strlen(string);
    for (size_t at = 0; at < size;) {
        uint32_t point = UNICODE_REPLACEMENT;
        size_t width = utf8_decode(string + at, size - at, &point);
        at += width ? width : 1;
        if (point >= 0x10000) {
            append_unit(text, 0xd800 | (point - 0x10000) >> 10);
            point = 0xdc00 | (point & 0x3ff);
        }
        append_unit(text, point);
    }
}

static void convert_from_utf16(struct text *content, bool big_endian)
{
    uint8_t *bytes = (uint8_t *)content->bytes;
    for (size_t i = 0; big_endian && i + 1 < content->length; i += 2) {
        uint8_t high = bytes[i];
        bytes[i] = bytes[i + 1];
        bytes[i + 1] = high;
    }
    struct text converted = {0};
    utf16_append_as_utf8(&converted, bytes, content->length / 2);
    text_free(content);
    *content = converted;
}

void utf_normalise_file(struct text *content)
{
    if (content->length >= 2) {
        // With no byte order mark, a NUL beside the first character shows that it is UTF-16.
        const uint8_t *start = (const uint8_t *)content->bytes;
        if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] != 0 && start[1] == 0))
            convert_from_utf16(content, false);
        else if ((start[0] == 0xfe && start[1] == 0xff) || (start[0] == 0 && start[1] != 0))
            convert_from_utf16(content, true);
    }
    size_t kept = 0;
    size_t first = text_starts_with(text_string(content), "\xef\xbb\xbf") ? 3 : 0;
    if (first == 0 && !memchr(text_string(content), '\r', content->length))
        return;
    for (size_t i = first; i < content->length; i++) {
        if (content->bytes[i] != '\r')
            content->bytes[kept++] = content->bytes[i];
        else if (content->bytes[i + 1] != '\n')
            content->bytes[kept++] = '\n';
    }
    text_truncate(content, kept);
}

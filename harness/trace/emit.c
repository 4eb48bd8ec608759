#include "trace/emit.h"

#include "base/utf.h"
#include "nettrace/unicode.h"

#include <math.h>

// Two lanes of four digits as characters, the first in the lowest byte. They are split into four
// lanes of two digits, and eight of one; each multiplication and shift divides every lane.
static inline uint64_t split_fours(uint64_t fours)
{
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return 0x3030303030303030 | tens | (twos - 10 * tens) << 8;
}

static inline uint64_t eight_digits(uint32_t number)
{
    return split_fours(number / 10000 | (uint64_t)(number % 10000) << 32);
}

static inline char *put_digits(char *at, uint64_t digits, unsigned skipped)
{
    uint64_t characters = little_endian_64(digits >> 8 * skipped);
    memcpy(at, &characters, sizeof characters);
    return at + 8 - skipped;
}

// The length comes from comparisons, so that what follows need not wait for the digits.
static inline char *put_leading_digits(char *at, uint32_t number)
{
    if (number < 10000)
        return put_digits(at, split_fours((uint64_t)number << 32),
                          4U + (number < 1000) + (number < 100) + (number < 10));
    return put_digits(at, eight_digits(number),
                      0U + (number < 10000000) + (number < 1000000) + (number < 100000));
}

char *put_long_decimal(char *at, uint64_t number)
{
    const uint32_t hundred_million = 100000000;
    if (number < hundred_million)
        return put_leading_digits(at, (uint32_t)number);
    uint64_t high = number / hundred_million;
    if (high < hundred_million)
        at = put_leading_digits(at, (uint32_t)high);
    else
        at = put_digits(put_leading_digits(at, (uint32_t)(high / hundred_million)),
                        eight_digits((uint32_t)(high % hundred_million)), 0);
    return put_digits(at, eight_digits((uint32_t)(number % hundred_million)), 0);
}

char *put_milliseconds(char *at, double milliseconds)
{
    const uint64_t million = 1000000;
    double nanoseconds = fabs(milliseconds) * 1e6 + 0.5;
    if (nanoseconds >= 0x1p63)
        return at + snprintf(at, EMIT_NUMBER_ROOM, "%.17g", milliseconds);
    if (milliseconds < 0)
        *at++ = '-';
    uint64_t whole = (uint64_t)(int64_t)nanoseconds;
    at = put_decimal(at, whole / million);
    *at++ = '.';
    return put_digits(at, eight_digits((uint32_t)(whole % million)), 2);
}

// Spreads eight nibbles over eight bytes, the first in the lowest, and turns each into its digit.
static inline char *put_hex_digits(char *at, uint32_t number, unsigned skipped)
{
    uint64_t nibbles = number;
    nibbles = (nibbles | nibbles << 16) & 0x0000ffff0000ffff;
    nibbles = (nibbles | nibbles << 8) & 0x00ff00ff00ff00ff;
    nibbles = __builtin_bswap64((nibbles | nibbles << 4) & 0x0f0f0f0f0f0f0f0f);
    uint64_t letters = (nibbles + 0x0606060606060606) >> 4 & 0x0101010101010101;
    return put_digits(at, nibbles + 0x3030303030303030 + letters * ('a' - '9' - 1), skipped);
}

char *put_hex(char *at, uint64_t number)
{
    unsigned zeros = (unsigned)__builtin_clzll(number | 1) / 4;
    at = PUT_LITERAL(at, "\"0x");
    if (zeros < 8)
        at = put_hex_digits(at, (uint32_t)(number >> 32), zeros);
    at = put_hex_digits(at, (uint32_t)number, zeros < 8 ? 0 : zeros - 8);
    *at++ = '"';
    return at;
}

char *put_guid(char *at, const struct nettrace_guid *guid)
{
    *at++ = '"';
    nettrace_guid_format(guid, at);
    at[NETTRACE_GUID_TEXT_SIZE - 1] = '"';
    return at + NETTRACE_GUID_TEXT_SIZE;
}

// Whether eight bytes are all printable ASCII other than a quote or a backslash.
static inline bool need_no_escape(uint64_t bytes)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t quotes = bytes ^ ones * '"';
    uint64_t backslashes = bytes ^ ones * '\\';
    uint64_t candidates =
        (bytes - ones * ' ') | (bytes + ones) | bytes | (quotes - ones) | (backslashes - ones);
    return (candidates & ones * 0x80) == 0;
}

static bool needs_escape(uint32_t point)
{
    return point < ' ' || (point >= 0x7f && point <= 0x9f) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

static char *put_point(char *at, uint32_t point)
{
    if (point == '"' || point == '\\' || point == '\n') {
        *at++ = '\\';
        *at++ = point == '\n' ? 'n' : (char)point;
        return at;
    }
    if (!needs_escape(point))
        return at + utf8_put_point(point, at);
    return at + snprintf(at, sizeof "\\u0000", "\\u%04x", point & 0xffff);
}

char *put_string(char *at, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    *at++ = '"';
    while (bytes < end) {
        if (end - bytes >= 8 && need_no_escape(little_endian((const uint8_t *)bytes, 8))) {
            at = put_bytes(at, bytes, 8);
            bytes += 8;
        } else if (*bytes >= ' ' && *bytes <= '~' && *bytes != '"' && *bytes != '\\') {
            *at++ = *bytes++;
        } else {
            uint32_t point = UNICODE_REPLACEMENT;
            size_t width = utf8_decode(bytes, (size_t)(end - bytes), &point);
            at = put_point(at, point);
            bytes += width ? width : 1;
        }
    }
    *at++ = '"';
    return at;
}

char *put_utf16(char *at, struct cursor *units)
{
    struct cursor rest = *units;
    *at++ = '"';
    for (;;) {
        // Eight units go at once, as far as they are printable ASCII that needs no escape.
        for (size_t plain = 8; plain == 8 && cursor_left(&rest) >= sizeof(eight_units);) {
            eight_units eight = load_units(rest.at);
            eight_bytes narrow = __builtin_convertvector(eight, eight_bytes);
            uint64_t others =
                comparison_mask((eight - ' ' > '~' - ' ') | (eight == '"') | (eight == '\\'));
            memcpy(at, &narrow, sizeof narrow);
            if (others)
                plain = (size_t)__builtin_ctzll(others) / 8;
            at += plain;
            rest.at += 2 * plain;
        }
        uint32_t point = unicode_next_point(&rest);
        if (point == 0)
            break;
        if (point >= ' ' && point <= '~' && point != '"' && point != '\\')
            *at++ = (char)point;
        else
            at = put_point(at, point);
    }
    *units = rest;
    return PUT_LITERAL(at, "\"");
}

void emit_string(struct text *text, const char *string)
{
    size_t length = strlen(string);
    char *at = emit_reserve(text, emit_string_room(length));
    if (at)
        emit_commit(text, put_string(at, string, length));
}

// Reads little-endian values from a range of bytes. After a read past the end, `failed` is set and
// every read gives zero, so a caller checks once after a group of reads.
#ifndef NETTRACE_CURSOR_H
#define NETTRACE_CURSOR_H

#include "platform/byte_order.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct cursor {
    const uint8_t *at;
    const uint8_t *end;
    bool failed;
};

// `size` is at most 8. Each width has its own variable, since a load waits for a narrower store.
static inline uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (size) {
    case 2:
        memcpy(&two, bytes, sizeof two);
        return little_endian_16(two);
    case 4:
        memcpy(&four, bytes, sizeof four);
        return little_endian_32(four);
    case 8:
        memcpy(&eight, bytes, sizeof eight);
        return little_endian_64(eight);
    default:
        break;
    }
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

#define BYTE_SWAPPED "byte-swapped (written big-endian; NetTrace is little-endian on every CPU)"

// A number of `size` bytes, from 1 to 8, with those bytes in the other order.
static inline uint64_t byte_swapped(uint64_t value, size_t size)
{
    return __builtin_bswap64(value) >> ((64 - 8 * size) & 63);
}

static inline size_t cursor_left(const struct cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

static inline void cursor_fail(struct cursor *cursor)
{
    cursor->at = cursor->end;
    cursor->failed = true;
}

// NULL if there are not so many.
static inline const uint8_t *cursor_take(struct cursor *cursor, uint64_t size)
{
    if (size > cursor_left(cursor)) {
        cursor_fail(cursor);
        return NULL;
    }
    cursor->at += size;
    return cursor->at - size;
}

// The next `size` bytes as a cursor of their own, which has failed if this one has.
static inline struct cursor cursor_split(struct cursor *cursor, uint64_t size)
{
    const uint8_t *start = cursor_take(cursor, size);
    return (struct cursor){start ? start : cursor->end, cursor->at, cursor->failed};
}

static inline uint64_t cursor_number(struct cursor *cursor, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    return bytes ? little_endian(bytes, size) : 0;
}

static inline uint8_t cursor_u8(struct cursor *cursor)
{
    return (uint8_t)cursor_number(cursor, 1);
}

static inline uint16_t cursor_u16(struct cursor *cursor)
{
    return (uint16_t)cursor_number(cursor, 2);
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
    return (uint32_t)cursor_number(cursor, 4);
}

static inline uint64_t cursor_u64(struct cursor *cursor)
{
    return cursor_number(cursor, 8);
}

static inline void cursor_copy(struct cursor *cursor, void *destination, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    if (bytes)
        memcpy(destination, bytes, size);
}

// Seven bits a byte, low bits first, in at most ten bytes.
static inline uint64_t cursor_varuint(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 70 && cursor->at < cursor->end; shift += 7) {
        uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor_fail(cursor);
    return 0;
}

static inline int64_t cursor_varint(struct cursor *cursor)
{
    uint64_t value = cursor_varuint(cursor);
    return (int64_t)((value >> 1) ^ (0 - (value & 1)));
}

// Eight UTF-16 code units, which compilers keep in one register of any processor that has vectors.
typedef uint16_t eight_units __attribute__((vector_size(16)));
typedef int16_t eight_comparisons __attribute__((vector_size(16)));
typedef uint8_t eight_bytes __attribute__((vector_size(8)));

static inline eight_units load_units(const uint8_t *at)
{
    eight_units units;
    memcpy(&units, at, sizeof units);
    return HOST_IS_BIG_ENDIAN ? units << 8 | units >> 8 : units;
}

// A byte for each comparison, the first in the lowest: 0xff if it is true, else 0.
static inline uint64_t comparison_mask(eight_comparisons results)
{
    return little_endian_64((uint64_t) __builtin_convertvector(results, eight_bytes));
}

// Code units of one or two bytes, up to a zero one, which is consumed but not returned.
static inline struct cursor cursor_terminated(struct cursor *cursor, size_t unit_size)
{
    const uint8_t *start = cursor->at;
    const uint8_t *at = start;
    for (; unit_size == 2 && cursor->end - at >= 16; at += 16) {
        uint64_t zeros = comparison_mask(load_units(at) == 0);
        if (zeros) {
            cursor->at = at + __builtin_ctzll(zeros) / 4 + 2;
            return (struct cursor){start, cursor->at - 2, false};
        }
    }
    for (; (size_t)(cursor->end - at) >= unit_size; at += unit_size) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): bytes that are left have an address
        if (at[0] == 0 && at[unit_size - 1] == 0) {
            cursor->at = at + unit_size;
            return (struct cursor){start, at, false};
        }
    }
    cursor_fail(cursor);
    return *cursor;
}

#endif

// Each function turns a little-endian number into the processor's order, and also back.
#ifndef PLATFORM_BYTE_ORDER_H
#define PLATFORM_BYTE_ORDER_H

#include <stdint.h>

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

static inline uint16_t little_endian_16(uint16_t value)
{
    return HOST_IS_BIG_ENDIAN ? __builtin_bswap16(value) : value;
}

static inline uint32_t little_endian_32(uint32_t value)
{
    return HOST_IS_BIG_ENDIAN ? __builtin_bswap32(value) : value;
}

static inline uint64_t little_endian_64(uint64_t value)
{
    return HOST_IS_BIG_ENDIAN ? __builtin_bswap64(value) : value;
}

#endif

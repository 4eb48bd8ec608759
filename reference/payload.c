#include "eventpipe.h"

#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

void eventpipe_put_float(eventpipe_payload *payload, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    eventpipe_put_u32(payload, bits);
}

void eventpipe_put_double(eventpipe_payload *payload, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    eventpipe_put_u64(payload, bits);
}

void eventpipe_put_bytes(eventpipe_payload *payload, const void *bytes, size_t size)
{
    if (size && payload->size <= payload->capacity && size <= payload->capacity - payload->size)
        memcpy(payload->bytes + payload->size, bytes, size);
    payload->size += size;
}

// Consumes at least one byte, and never the terminator.
static uint32_t take_code_point(const unsigned char **cursor)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    unsigned lead = *(*cursor)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead > 0xF7)
        return REPLACEMENT_CHARACTER;

    unsigned following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t point = lead & (0x3FU >> following);
    for (unsigned i = 0; i < following; i++) {
        if ((**cursor & 0xC0) != 0x80)
            return REPLACEMENT_CHARACTER;
        point = point << 6 | (*(*cursor)++ & 0x3FU);
    }
    bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    if (point < smallest[following] || point > 0x10FFFF || surrogate)
        return REPLACEMENT_CHARACTER;
    return point;
}

void eventpipe_put_string(eventpipe_payload *payload, const char *text)
{
    const unsigned char *cursor = (const unsigned char *)(text ? text : "");
    while (*cursor) {
        uint32_t point = take_code_point(&cursor);
        if (point >= 0x10000) {
            eventpipe_put_u16(payload, (uint16_t)(0xD800 + ((point - 0x10000) >> 10)));
            point = 0xDC00 + (point & 0x3FF);
        }
        eventpipe_put_u16(payload, (uint16_t)point);
    }
    eventpipe_put_u16(payload, 0);
}

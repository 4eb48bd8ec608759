// Values point at one another and into the room for characters, so neither array can grow during a
// decoding. When one is too small, it is doubled and the decoding starts again.
#include "catalogue/payload.h"

#include "base/array.h"
#include "nettrace/unicode.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    // Far more than a payload of 64 KB can hold, unless its arrays overlap or have empty elements.
    MOST_VALUES = 1 << 18,
    MOST_CHARACTERS = 1 << 23,
};

enum outcome {
    DECODED,
    TOO_SHORT,
    NOT_BOOLEAN,
    NEEDS_VALUES,
    NEEDS_CHARACTERS,
};

struct decoder {
    struct nettrace_payload *payload;
    const struct nettrace_event *event;
    size_t value_count;
    size_t character_count;
    size_t values_wanted;    // at least, when they run out
    const uint8_t *furthest; // the end of the last array that lies outside the run of fields
    const struct nettrace_field *failed_field;
};

static enum outcome decode_any(struct decoder *decoder, struct cursor *bytes,
                               const struct nettrace_field *field, struct nettrace_value *value);

// Most values are unsigned integers, which need no call.
static inline enum outcome decode(struct decoder *decoder, struct cursor *bytes,
                                  const struct nettrace_field *field, struct nettrace_value *value)
{
    value->field = field;
    if (field->encoding != NETTRACE_AS_UNSIGNED)
        return decode_any(decoder, bytes, field, value);
    value->kind = NETTRACE_UNSIGNED;
    value->number = cursor_number(bytes, field->size);
    return bytes->failed ? TOO_SHORT : DECODED;
}

static enum outcome store_string(struct decoder *decoder, struct cursor units, size_t unit_size,
                                 struct nettrace_value *value)
{
    struct nettrace_payload *payload = decoder->payload;
    if (unicode_room(units, unit_size) > payload->character_capacity - decoder->character_count)
        return NEEDS_CHARACTERS;
    char *place = payload->characters + decoder->character_count;
    value->kind = NETTRACE_STRING;
    value->string.bytes = place;
    value->string.length = unicode_convert(units, unit_size, place);
    decoder->character_count += value->string.length + 1;
    return DECODED;
}

static enum outcome store_time(struct decoder *decoder, uint64_t ticks,
                               struct nettrace_value *value)
{
    const uint64_t ticks_per_second = 10000000;
    const int64_t seconds_from_1601_to_1970 = 11644473600;
    time_t seconds = (time_t)((int64_t)(ticks / ticks_per_second) - seconds_from_1601_to_1970);
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    char text[64];
    size_t length = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(text + length, sizeof text - length, ".%07" PRIu64 "Z", ticks % ticks_per_second);
    const uint8_t *start = (const uint8_t *)text;
    return store_string(decoder, (struct cursor){start, start + strlen(text), false}, 1, value);
}

static double read_real(struct cursor *bytes, size_t size)
{
    uint64_t bits = cursor_number(bytes, size);
    uint32_t narrow_bits = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof narrow ? narrow : wide;
}

// System.Decimal: a sign and a power of ten, then a 96-bit integer with its high part first.
static double read_decimal(struct cursor *bytes)
{
    uint32_t flags = cursor_u32(bytes);
    double high = cursor_u32(bytes);
    double size = (ldexp(high, 64) + (double)cursor_u64(bytes)) / pow(10, flags >> 16 & 0xff);
    return flags >> 31 ? -size : size;
}

static struct nettrace_value *allocate_values(struct decoder *decoder, uint64_t count)
{
    if (!decoder->payload->values ||
        count > decoder->payload->value_capacity - decoder->value_count) {
        decoder->values_wanted =
            count < MOST_VALUES ? decoder->value_count + (size_t)count : SIZE_MAX;
        return NULL;
    }
    decoder->value_count += (size_t)count;
    return decoder->payload->values + decoder->value_count - count;
}

static enum outcome decode_elements(struct decoder *decoder, struct cursor *bytes,
                                    const struct nettrace_field *element, uint64_t count,
                                    struct nettrace_value *value)
{
    if (bytes->failed || count > cursor_left(bytes))
        return TOO_SHORT;
    // An array of characters is a string, which ends at its first zero.
    if (element->encoding == NETTRACE_AS_CHARACTER) {
        struct cursor units = cursor_split(bytes, count * element->size);
        struct cursor rest = units;
        struct cursor terminated = cursor_terminated(&rest, element->size);
        return units.failed
                   ? TOO_SHORT
                   : store_string(decoder, rest.failed ? units : terminated, element->size, value);
    }
    struct nettrace_value *items = allocate_values(decoder, count);
    if (!items)
        return NEEDS_VALUES;
    value->kind = NETTRACE_ARRAY;
    value->children.items = items;
    value->children.count = (size_t)count;
    for (size_t i = 0; i < count; i++) {
        enum outcome outcome = decode(decoder, bytes, element, &items[i]);
        if (outcome != DECODED)
            return outcome;
    }
    return DECODED;
}

// A RelLoc or DataLoc field holds only an offset and a size in bytes, so one element is decoded to
// learn its width.
static enum outcome decode_offset_array(struct decoder *decoder, struct cursor *bytes,
                                        const struct nettrace_field *field,
                                        struct nettrace_value *value)
{
    const struct nettrace_event *event = decoder->event;
    uint16_t place = cursor_u16(bytes);
    uint16_t size = cursor_u16(bytes);
    struct cursor rest = {field->length == NETTRACE_LENGTH_RELATIVE ? bytes->at : event->payload,
                          event->payload + event->payload_size, bytes->failed};
    cursor_take(&rest, place);
    struct cursor content = cursor_split(&rest, size);
    if (content.failed)
        return TOO_SHORT;
    if (content.end > decoder->furthest)
        decoder->furthest = content.end;
    size_t width = 1;
    if (size > 0) {
        struct cursor trial = content;
        struct nettrace_value *first = allocate_values(decoder, 1);
        enum outcome outcome =
            first ? decode(decoder, &trial, field->members, first) : NEEDS_VALUES;
        if (outcome != DECODED)
            return outcome;
        width = (size_t)(trial.at - content.at);
    }
    if (width == 0 || size % width != 0)
        return TOO_SHORT;
    return decode_elements(decoder, &content, field->members, size / width, value);
}

static enum outcome decode_object(struct decoder *decoder, struct cursor *bytes,
                                  const struct nettrace_field *object, struct nettrace_value *value)
{
    struct nettrace_value *items = allocate_values(decoder, object->member_count);
    value->kind = NETTRACE_OBJECT;
    value->children.items = items;
    value->children.count = 0;
    if (!items)
        return NEEDS_VALUES;
    const uint8_t *start = bytes->at;
    for (size_t i = 0; i < object->member_count; i++) {
        const struct nettrace_field *field = &object->members[i];
        enum outcome outcome;
        if (object->is_padded)
            cursor_take(bytes, nettrace_padding(field, (size_t)(bytes->at - start),
                                                decoder->event->type->pointer_size));
        if (field->encoding == NETTRACE_AS_ARRAY && field->length == NETTRACE_LENGTH_IN_FIELD) {
            items[i].field = field;
            outcome = decode_elements(decoder, bytes, field->members, items[field->count].number,
                                      &items[i]);
        } else {
            outcome = decode(decoder, bytes, field, &items[i]);
        }
        if (outcome != DECODED) {
            decoder->failed_field = field;
            return outcome;
        }
        value->children.count++;
    }
    return DECODED;
}

static enum outcome decode_any(struct decoder *decoder, struct cursor *bytes,
                               const struct nettrace_field *field, struct nettrace_value *value)
{
    enum outcome outcome = DECODED;
    switch (field->encoding) {
    case NETTRACE_AS_OBJECT:
        return decode_object(decoder, bytes, field, value);
    case NETTRACE_AS_ARRAY:
        if (field->length == NETTRACE_LENGTH_RELATIVE || field->length == NETTRACE_LENGTH_ABSOLUTE)
            return decode_offset_array(decoder, bytes, field, value);
        return decode_elements(
            decoder, bytes, field->members,
            field->length == NETTRACE_LENGTH_FIXED ? field->count : cursor_u16(bytes), value);
    case NETTRACE_AS_STRING:
        outcome = store_string(decoder, cursor_terminated(bytes, field->size), field->size, value);
        break;
    case NETTRACE_AS_CHARACTER:
        outcome = store_string(decoder, cursor_split(bytes, field->size), field->size, value);
        break;
    case NETTRACE_AS_BOOL:
        value->kind = NETTRACE_BOOL;
        value->number = cursor_number(bytes, field->size);
        if (value->number > 1 && decoder->event->type->has_strict_booleans)
            outcome = NOT_BOOLEAN;
        value->number = value->number != 0;
        break;
    case NETTRACE_AS_FILE_TIME:
        outcome = store_time(decoder, cursor_u64(bytes), value);
        break;
    case NETTRACE_AS_SIGNED: {
        uint64_t sign = UINT64_C(1) << (8 * field->size - 1);
        value->kind = NETTRACE_SIGNED;
        value->number = (cursor_number(bytes, field->size) ^ sign) - sign;
        break;
    }
    case NETTRACE_AS_VARINT:
        value->kind = NETTRACE_SIGNED;
        value->signed_number = cursor_varint(bytes);
        break;
    case NETTRACE_AS_VARUINT:
        value->kind = NETTRACE_UNSIGNED;
        value->number = cursor_varuint(bytes);
        break;
    case NETTRACE_AS_POINTER:
        value->kind = NETTRACE_POINTER;
        value->number = cursor_number(bytes, decoder->event->type->pointer_size);
        break;
    case NETTRACE_AS_REAL:
        value->kind = NETTRACE_REAL;
        value->real = read_real(bytes, field->size);
        break;
    case NETTRACE_AS_DECIMAL:
        value->kind = NETTRACE_REAL;
        value->real = read_decimal(bytes);
        break;
    case NETTRACE_AS_GUID:
        value->kind = NETTRACE_GUID;
        cursor_copy(bytes, &value->guid, sizeof value->guid);
        break;
    case NETTRACE_AS_UNSIGNED: // `decode` reads these itself
        break;
    }
    return bytes->failed ? TOO_SHORT : outcome;
}

static bool enlarge(struct nettrace_payload *payload, const struct decoder *decoder,
                    enum outcome outcome, struct error *error)
{
    payload->root.children.count = 0;
    if (outcome == NEEDS_VALUES) {
        if (decoder->values_wanted > MOST_VALUES)
            return FAIL(error, "the payload has more than %d values", MOST_VALUES);
        void *grown = array_grow(payload->values, &payload->value_capacity,
                                 decoder->values_wanted + 1, sizeof *payload->values);
        payload->values = grown ? grown : payload->values;
        return grown || FAIL_MEMORY(error);
    }
    if (payload->character_capacity >= MOST_CHARACTERS)
        return FAIL(error, "the payload has more than %d bytes of text", MOST_CHARACTERS);
    void *grown = array_grow(payload->characters, &payload->character_capacity,
                             payload->character_capacity * 2 + 1024, 1);
    payload->characters = grown ? grown : payload->characters;
    return grown || FAIL_MEMORY(error);
}

bool nettrace_payload_decode(struct nettrace_payload *payload, const struct nettrace_event *event,
                             struct error *error)
{
    const struct nettrace_type *type = event->type;
    struct decoder decoder;
    struct cursor bytes;
    enum outcome outcome;
    payload->used = 0;
    for (;;) {
        decoder = (struct decoder){.payload = payload, .event = event, .furthest = event->payload};
        bytes = (struct cursor){event->payload, event->payload + event->payload_size, false};
        outcome = decode(&decoder, &bytes, &type->payload, &payload->root);
        if (outcome != NEEDS_VALUES && outcome != NEEDS_CHARACTERS)
            break;
        if (!enlarge(payload, &decoder, outcome, error))
            return false;
    }
    if (outcome == TOO_SHORT)
        return FAIL(error, "the payload of %" PRIu32 " bytes ends inside the field '%s'",
                    event->payload_size, decoder.failed_field ? decoder.failed_field->name : "");
    if (outcome == NOT_BOOLEAN)
        return FAIL(error, "the field '%s' has a boolean that is neither 0 nor 1",
                    decoder.failed_field ? decoder.failed_field->name : "");
    const uint8_t *end = bytes.at > decoder.furthest ? bytes.at : decoder.furthest;
    payload->used = (size_t)(end - event->payload);
    if (payload->used < event->payload_size && type->layout == NETTRACE_LAYOUT_EXACT)
        return FAIL(error, "the payload has %" PRIu32 " bytes, and its fields take only %zu",
                    event->payload_size, payload->used);
    return true;
}

void nettrace_payload_free(struct nettrace_payload *payload)
{
    free(payload->values);
    free(payload->characters);
    *payload = (struct nettrace_payload){0};
}

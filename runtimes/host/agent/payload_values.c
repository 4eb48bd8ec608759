// The verb `write`, which fills in the events of payloads.h.
#include "host/agent/payloads.h"

#include <float.h>

enum {
    AFTER = 1234567,
    LONGEST_FIELD = 1000000,
    GREEK_OMEGA = 0x03A9,
};

#define INTEGER_PATTERN UINT64_C(0x0102030405060708)
// 2001-02-03 04:05:06 UTC, in 100 ns since 1601.
#define SAMPLE_FILE_TIME UINT64_C(126256467060000000)

typedef struct {
    enum {
        VALUES_PATTERN,
        VALUES_MIN,
        VALUES_MAX
    } values;
    const char *text;
    uint32_t length;
} field_values;

static void put_integers(eventpipe_payload *payload, const field_values *given)
{
    for (size_t width = 1; width <= sizeof(uint64_t); width *= 2) {
        unsigned unused_bits = (unsigned)(64 - 8 * width);
        uint64_t all = UINT64_MAX >> unused_bits;
        uint64_t signed_values[] = {INTEGER_PATTERN >> unused_bits, all / 2 + 1, all / 2};
        uint64_t unsigned_values[] = {INTEGER_PATTERN >> unused_bits, 0, all};
        eventpipe_put_integer(payload, signed_values[given->values], width);
        eventpipe_put_integer(payload, unsigned_values[given->values], width);
    }
}

static void put_floats(eventpipe_payload *payload, const field_values *given)
{
    static const float singles[] = {1.5F, -FLT_MAX, FLT_MAX};
    static const double doubles[] = {-2.25, -DBL_MAX, DBL_MAX};
    eventpipe_put_float(payload, singles[given->values]);
    eventpipe_put_double(payload, doubles[given->values]);
}

static void put_scalars(eventpipe_payload *payload)
{
    static const eventpipe_guid guid = {{4, 3, 2, 1, 6, 5, 8, 7, 9, 10, 11, 12, 13, 14, 15, 16}};
    eventpipe_put_u32(payload, true);
    eventpipe_put_u16(payload, GREEK_OMEGA);
    eventpipe_put_bytes(payload, &guid, sizeof guid);
    eventpipe_put_u64(payload, SAMPLE_FILE_TIME);
}

static void put_text(eventpipe_payload *payload, const field_values *given)
{
    for (uint32_t i = 0; !given->text && i < given->length; i++)
        eventpipe_put_u16(payload, 'x');
    eventpipe_put_string(payload, given->text);
}

static void put_bytes(eventpipe_payload *payload, uint32_t length)
{
    eventpipe_put_u32(payload, length);
    for (uint32_t i = 0; i < length; i++)
        eventpipe_put_u8(payload, (uint8_t)i);
}

static void put_point(eventpipe_payload *payload, uint32_t index)
{
    char label[sizeof "p4294967295"];
    snprintf(label, sizeof label, "p%u", (unsigned)index);
    eventpipe_put_u32(payload, index);
    eventpipe_put_string(payload, label);
}

// An array too long for its count is also too long for an event.
static void put_array(eventpipe_payload *payload, uint32_t length,
                      void (*put_item)(eventpipe_payload *, uint32_t))
{
    eventpipe_put_u16(payload, (uint16_t)length);
    for (uint32_t i = 0; i < length; i++)
        put_item(payload, i);
}

// System.Decimal is a word with the sign and the power of ten, then the 96-bit digits, high first.
static void put_one_and_a_half(eventpipe_payload *payload)
{
    eventpipe_put_u32(payload, 1U << 16);
    eventpipe_put_u32(payload, 0);
    eventpipe_put_u64(payload, 15);
}

static void put_fields(eventpipe_payload *payload, payload_kind kind, const field_values *given)
{
    switch (kind) {
    case PAYLOAD_EMPTY:
        return;
    case PAYLOAD_INTEGERS:
        put_integers(payload, given);
        return;
    case PAYLOAD_FLOATS:
        put_floats(payload, given);
        return;
    case PAYLOAD_BYTES:
        put_bytes(payload, given->length);
        return;
    case PAYLOAD_SCALARS:
        put_scalars(payload);
        break;
    case PAYLOAD_TEXT:
    case PAYLOAD_DYNAMIC:
        put_text(payload, given);
        break;
    case PAYLOAD_ARRAY:
        put_array(payload, given->length, eventpipe_put_u32);
        break;
    case PAYLOAD_NESTED:
        put_point(payload, 1);
        break;
    case PAYLOAD_POINTS:
        put_array(payload, given->length, put_point);
        break;
    case PAYLOAD_BOOL:
        eventpipe_put_u32(payload, true);
        break;
    case PAYLOAD_DECIMAL:
        put_one_and_a_half(payload);
        break;
    default:
        break;
    }
    eventpipe_put_u32(payload, AFTER);
}

static payload_kind read_kind(request *self)
{
    request_require(self, "event");
    unsigned choice = request_choice(self, "event",
                                     "Empty|Integers|Floats|Scalars|Text|Bytes|Versioned|Transfer|"
                                     "Array|Nested|Points|Bool|Decimal|Dynamic");
    return choice < PAYLOAD_WORK_START ? choice : choice - PAYLOAD_WORK_START + PAYLOAD_ARRAY;
}

static void run_write(request *self)
{
    payload_kind kind = read_kind(self);
    uint32_t count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT);
    field_values given = {
        .values = request_choice(self, "values", "pattern|min|max"),
        .text = request_text(self, "text", NULL),
        .length = request_number(self, "length", 0, 0, LONGEST_FIELD),
    };
    // EventSource writes a null string or array as an empty one.
    if (request_flag(self, "null", false))
        given = (field_values){.values = given.values};
    eventpipe_guid related = payloads_read_guid(self, "related");
    if (!request_accept(self))
        return;

    const eventpipe_event *event = payloads_event(kind);
    bool has_related = kind == PAYLOAD_TRANSFER;
    EVENTPIPE_PAYLOAD(payload, EVENTPIPE_MAX_PAYLOAD);
    put_fields(&payload, kind, &given);
    for (uint32_t i = 0; i < count; i++) {
        eventpipe_write_with_activity(event, &payload, NULL, has_related ? &related : NULL);
        managed_safepoint();
    }
}

static void run_broken_provider(request *self)
{
    if (request_accept(self))
        payloads_create_broken_provider();
}

const verb payload_verbs[] = {{"write", run_write}, {"broken-provider", run_broken_provider}, {0}};

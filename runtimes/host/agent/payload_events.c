// The declarations of the events in payloads.h.
#include "host/agent/payloads.h"

enum {
    OPCODE_START = 1,
    OPCODE_STOP = 2,
    OPCODE_SEND = 9,
    OPCODE_CUSTOM = 11,
};

#define FIELD(field_name, type_name)                                                               \
    {                                                                                              \
        .name = (field_name), .type = EVENTPIPE_TYPE_##type_name                                   \
    }
#define AFTER FIELD("after", INT32)
#define MEMBERS(list) .fields = (list), .field_count = COUNT_OF(list)
#define DECLARED(event_id, event_name)                                                             \
    .id = (event_id), .name = (event_name), .level = LEVEL_INFORMATIONAL,                          \
    .keywords = EVENTS_SOURCE_KEYWORDS

static const eventpipe_field integers[] = {
    FIELD("int8", INT8),   FIELD("uint8", UINT8),   FIELD("int16", INT16), FIELD("uint16", UINT16),
    FIELD("int32", INT32), FIELD("uint32", UINT32), FIELD("int64", INT64), FIELD("uint64", UINT64),
};
static const eventpipe_field floats[] = {FIELD("single", FLOAT), FIELD("double", DOUBLE)};
static const eventpipe_field scalars[] = {
    FIELD("flag", BOOLEAN),
    FIELD("letter", CHAR),
    FIELD("guid", GUID),
    FIELD("time", DATETIME),
    AFTER,
};
static const eventpipe_field text[] = {FIELD("text", STRING), AFTER};
static const eventpipe_field after[] = {AFTER};
static const eventpipe_field level[] = {FIELD("level", INT32)};
static const eventpipe_field point[] = {FIELD("x", INT32), FIELD("label", STRING)};
static const eventpipe_field array[] = {
    {.name = "numbers", .type = EVENTPIPE_TYPE_ARRAY, .element_type = EVENTPIPE_TYPE_INT32},
    AFTER,
};
static const eventpipe_field nested[] = {
    {.name = "point", .type = EVENTPIPE_TYPE_OBJECT, MEMBERS(point)},
    AFTER,
};
static const eventpipe_field points[] = {
    {"points", EVENTPIPE_TYPE_ARRAY, EVENTPIPE_TYPE_OBJECT, MEMBERS(point)},
    AFTER,
};
static const eventpipe_field flag[] = {FIELD("flag", BOOLEAN), AFTER};
static const eventpipe_field amount[] = {FIELD("amount", DECIMAL), AFTER};
static const eventpipe_field dynamic[] = {
    {.name = "", .type = EVENTPIPE_TYPE_OBJECT, MEMBERS(text)}};

static eventpipe_event events[] = {
    [PAYLOAD_EMPTY] = {DECLARED(1, "Empty")},
    [PAYLOAD_INTEGERS] = {DECLARED(2, "Integers"), MEMBERS(integers)},
    [PAYLOAD_FLOATS] = {DECLARED(3, "Floats"), MEMBERS(floats)},
    [PAYLOAD_SCALARS] = {DECLARED(4, "Scalars"), MEMBERS(scalars)},
    [PAYLOAD_TEXT] = {DECLARED(5, "Text"), MEMBERS(text)},
    // EventSource puts a 32-bit length before a byte array, and metadata has no type for that.
    [PAYLOAD_BYTES] = {DECLARED(6, "Bytes")},
    [PAYLOAD_VERSIONED] = {DECLARED(7, "Versioned"), MEMBERS(after), .version = 3,
                           .opcode = OPCODE_CUSTOM},
    [PAYLOAD_TRANSFER] = {DECLARED(8, "Transfer"), MEMBERS(after), .opcode = OPCODE_SEND},
    [PAYLOAD_WORK_START] = {DECLARED(9, "WorkStart"), MEMBERS(level), .opcode = OPCODE_START},
    [PAYLOAD_WORK_STOP] = {DECLARED(10, "WorkStop"), MEMBERS(level), .opcode = OPCODE_STOP},

    [PAYLOAD_ARRAY] = {DECLARED(1, "Array"), MEMBERS(array)},
    [PAYLOAD_NESTED] = {DECLARED(2, "Nested"), MEMBERS(nested)},
    [PAYLOAD_POINTS] = {DECLARED(3, "Points"), MEMBERS(points)},
    [PAYLOAD_BOOL] = {DECLARED(4, "Bool"), MEMBERS(flag)},
    [PAYLOAD_DECIMAL] = {DECLARED(5, "Decimal"), MEMBERS(amount)},
    [PAYLOAD_DYNAMIC] = {.id = 6,
                         .name = "Dynamic",
                         .level = LEVEL_INFORMATIONAL,
                         MEMBERS(dynamic)},
};

// A self-describing event is declared when it is first written.
static void declare_described(payload_kind kind)
{
    static eventpipe_provider *provider;
    static bool declared[COUNT_OF(events)];
    if (!provider)
        provider = events_register(PAYLOAD_DESCRIBED_PROVIDER, NULL, 0, NULL, NULL);
    if (!declared[kind])
        events_add(provider, PAYLOAD_DESCRIBED_PROVIDER, &events[kind], 1);
    declared[kind] = true;
}

const eventpipe_event *payloads_event(payload_kind kind)
{
    static eventpipe_provider *provider;
    if (kind >= PAYLOAD_ARRAY)
        declare_described(kind);
    else if (!provider)
        provider = events_register(PAYLOAD_PROVIDER, events, PAYLOAD_ARRAY, NULL, NULL);
    return &events[kind];
}

static const eventpipe_field message[] = {FIELD("message", STRING)};
static eventpipe_event error_event = {
    .name = "EventSourceMessage", .level = LEVEL_ALWAYS, .keywords = UINT64_MAX, MEMBERS(message)};

// EventSource reads a provider's methods when a session enables it, and reports what it cannot use.
static void report_untraceable(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (!change->starting)
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_string(&payload, "ERROR: " PAYLOAD_BROKEN_PROVIDER ": Unsupported type Node.");
    eventpipe_write(&error_event, &payload);
}

void payloads_create_broken_provider(void)
{
    static eventpipe_provider *provider;
    if (!provider)
        provider =
            events_register(PAYLOAD_BROKEN_PROVIDER, &error_event, 1, report_untraceable, NULL);
}

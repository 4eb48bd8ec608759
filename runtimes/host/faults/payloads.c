// Mistakes in turning values into bytes. Each edits one event of payloads.h.
#include "host/agent/payloads.h"
#include "host/faults/fault.h"

enum {
    TRANSFER = 8,
    WORK_STOP = 10,
    AFTER_SIZE = 4,
    SCALARS_GUID_OFFSET = 6,
    SURROGATE_FIRST = 0xD800,
    SURROGATE_LAST = 0xDFFF,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

static void reverse(eventpipe_payload *payload, size_t offset, size_t width)
{
    uint64_t reversed = __builtin_bswap64(fault_get_field(payload, offset, width));
    fault_set_field(payload, offset, width, reversed >> (64 - 8 * width));
}

static unsigned reverse_integers(eventpipe_payload *payload)
{
    for (size_t width = 1, offset = 0; offset < payload->size; offset += 2 * width, width *= 2) {
        reverse(payload, offset, width);
        reverse(payload, offset + width, width);
    }
    return 1;
}

// As on old Arm, whose doubles had their two words the other way round.
static unsigned swap_double_words(eventpipe_payload *payload)
{
    uint64_t bits = fault_get_field(payload, sizeof(float), sizeof(double));
    fault_set_field(payload, sizeof(float), sizeof(double), bits << 32 | bits >> 32);
    return 1;
}

static unsigned put_guid_in_text_order(eventpipe_payload *payload)
{
    reverse(payload, SCALARS_GUID_OFFSET, 4);
    reverse(payload, SCALARS_GUID_OFFSET + 4, 2);
    reverse(payload, SCALARS_GUID_OFFSET + 6, 2);
    return 1;
}

static unsigned replace_surrogates(eventpipe_payload *payload)
{
    for (size_t offset = 0; offset + AFTER_SIZE < payload->size; offset += 2) {
        uint64_t unit = fault_get_field(payload, offset, 2);
        if (unit >= SURROGATE_FIRST && unit <= SURROGATE_LAST)
            fault_set_field(payload, offset, 2, REPLACEMENT_CHARACTER);
    }
    return 1;
}

static unsigned leave_out_empty_text(eventpipe_payload *payload)
{
    if (fault_get_field(payload, 0, 2) == 0)
        fault_remove_bytes(payload, 0, 2);
    return 1;
}

static unsigned keep_size_in_16_bits(eventpipe_payload *payload)
{
    return payload->size <= UINT16_MAX;
}

static unsigned shorten_byte_count(eventpipe_payload *payload)
{
    fault_remove_bytes(payload, 2, 2);
    return 1;
}

static unsigned cut_array_count_to_a_byte(eventpipe_payload *payload)
{
    payload->bytes[1] = 0;
    return 1;
}

static void forget_version_and_opcode(eventpipe_event *event)
{
    event->version = 0;
    event->opcode = 0;
}

static void forget_fields(eventpipe_event *event)
{
    event->field_count = 0;
}

static void leave_activity_early(fault_ids *ids)
{
    eventpipe_activity *current = eventpipe_activity_switch(NULL);
    eventpipe_activity_switch(current);
    ids->activity = current ? &current->related : NULL;
}

#define ON_PAYLOAD(id) .provider = PAYLOAD_PROVIDER, .event_id = (id)
#define ON_DESCRIBED(id) .provider = PAYLOAD_DESCRIBED_PROVIDER, .event_id = (id)

const fault payload_faults[] = {
    {"big-endian-fields", "integer fields are big-endian", ON_PAYLOAD(2),
     .edit_payload = reverse_integers},
    {"double-words-swapped", "a double has its high word first", ON_PAYLOAD(3),
     .edit_payload = swap_double_words},
    {"guid-in-text-order", "a GUID field has its bytes in the order of its text", ON_PAYLOAD(4),
     .edit_payload = put_guid_in_text_order},
    {"no-surrogates", "characters past U+FFFF are replaced", ON_PAYLOAD(5),
     .edit_payload = replace_surrogates},
    {"null-string-left-out", "a null or empty string has no terminator", ON_PAYLOAD(5),
     .edit_payload = leave_out_empty_text},
    {"size-limit-off-by-one", "a payload of exactly 65536 bytes vanishes", ON_PAYLOAD(5),
     .edit_payload = keep_size_in_16_bits},
    {"byte-count-16-bits", "a byte array's length takes two bytes, not four", ON_PAYLOAD(6),
     .edit_payload = shorten_byte_count},
    {"version-and-opcode-lost", "metadata lacks an event's version and opcode", ON_PAYLOAD(7),
     .edit_event = forget_version_and_opcode},
    {"array-count-8-bits", "an array's count wraps at 256", ON_DESCRIBED(1),
     .edit_payload = cut_array_count_to_a_byte},
    {"dynamic-event-undescribed", "an event that is declared on first use has no fields",
     ON_DESCRIBED(6), .edit_event = forget_fields},
    {"source-error-silent", "a provider that cannot be enabled does not say so",
     .provider = PAYLOAD_BROKEN_PROVIDER, .edit_payload = fault_drop_event},
    {"related-id-dropped", "a transfer event has no related activity id", ON_PAYLOAD(TRANSFER),
     .edit_ids = fault_drop_related_id},
    {"tracker-always-on", "start events get activity ids that nobody asked for",
     .after_start = payloads_track_activities},
    {"stop-with-parent-id", "a stop event has the id of the activity around it",
     ON_PAYLOAD(WORK_STOP), .edit_ids = leave_activity_early},
    {0},
};

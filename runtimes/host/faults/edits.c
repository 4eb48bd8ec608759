// Edits that many faults share.
#include "host/faults/fault.h"

unsigned fault_drop_event(eventpipe_payload *payload)
{
    (void)payload;
    return 0;
}

unsigned fault_repeat_event(eventpipe_payload *payload)
{
    (void)payload;
    return 2;
}

unsigned fault_append_instance_id(eventpipe_payload *payload)
{
    eventpipe_put_u16(payload, 9);
    return 1;
}

void fault_make_informational(eventpipe_event *event)
{
    event->level = 4;
}

void fault_make_verbose(eventpipe_event *event)
{
    event->level = 5;
}

void fault_clear_keywords(eventpipe_event *event)
{
    event->keywords = 0;
}

void fault_drop_related_id(fault_ids *ids)
{
    ids->related = NULL;
}

void fault_remove_bytes(eventpipe_payload *payload, size_t offset, size_t count)
{
    payload->size -= count;
    memmove(payload->bytes + offset, payload->bytes + offset + count, payload->size - offset);
}

uint64_t fault_get_field(const eventpipe_payload *payload, size_t offset, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= (uint64_t)payload->bytes[offset + i] << (8 * i);
    return value;
}

void fault_set_field(eventpipe_payload *payload, size_t offset, size_t width, uint64_t value)
{
    eventpipe_payload field = {payload->bytes, payload->size, offset};
    eventpipe_put_integer(&field, value, width);
}

#include "common/fault.h"

static const fault no_fault;
const fault *fault_active = &no_fault;

bool fault_activate(const fault *const *tables, const char *name)
{
    for (; *tables; tables++) {
        for (const fault *entry = *tables; entry->name; entry++) {
            if (strcmp(entry->name, name) == 0) {
                fault_active = entry;
                return true;
            }
        }
    }
    return false;
}

void fault_list(const fault *const *tables, FILE *output)
{
    for (; *tables; tables++) {
        for (const fault *entry = *tables; entry->name; entry++)
            fprintf(output, "%s\t%s\n", entry->name, entry->breaks);
    }
}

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

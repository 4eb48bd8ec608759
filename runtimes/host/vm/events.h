// What the hosts' providers share: levels, and registering and writing events.
#ifndef HOST_EVENTS_H
#define HOST_EVENTS_H

#include <eventpipe.h>

enum {
    LEVEL_ALWAYS,
    LEVEL_CRITICAL,
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_INFORMATIONAL,
    LEVEL_VERBOSE,
};

// EventSource adds these to the keywords of every event that it declares. Filters ignore them.
#define EVENTS_SOURCE_KEYWORDS UINT64_C(0xF00000000000)

// Room for a payload of a few names and paths.
enum {
    EVENTS_PAYLOAD_CAPACITY = 16384
};

// Both say on standard error if they fail, and the events then stay switched off.
eventpipe_provider *events_register(const char *provider_name, eventpipe_event *events,
                                    size_t event_count, eventpipe_callback *callback,
                                    void *context);
void events_add(eventpipe_provider *provider, const char *provider_name, eventpipe_event *events,
                size_t event_count);

// Writes into a rundown, or to the sessions if that is NULL. `payload` may be NULL.
void events_write_to(eventpipe_rundown *rundown, const eventpipe_event *event,
                     const eventpipe_payload *payload);

// Runtimes name their objects by address, in 64 bits on every CPU.
static inline void events_put_id(eventpipe_payload *payload, const void *object)
{
    eventpipe_put_u64(payload, (uintptr_t)object);
}

#endif

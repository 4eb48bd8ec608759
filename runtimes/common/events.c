#include "common/events.h"

#include "common/fault.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    eventpipe_rundown *rundown;
    const eventpipe_guid *activity;
    const eventpipe_guid *related;
} destination;

static const eventpipe_event *_Atomic event_with_faulty_payload;

static void seed_fault(const char *provider_name, eventpipe_event *events, size_t event_count)
{
    if (!fault_active->provider || strcmp(fault_active->provider, provider_name) != 0)
        return;
    for (size_t i = 0; i < event_count; i++) {
        if (events[i].id != fault_active->event_id)
            continue;
        if (fault_active->edit_event)
            fault_active->edit_event(&events[i]);
        if (fault_active->edit_payload)
            event_with_faulty_payload = &events[i];
    }
}

eventpipe_provider *events_register(const char *provider_name, eventpipe_event *events,
                                    size_t event_count, eventpipe_callback *callback, void *context)
{
    seed_fault(provider_name, events, event_count);
    eventpipe_provider *provider =
        eventpipe_provider_register(provider_name, events, event_count, callback, context);
    if (!provider)
        fprintf(stderr, "cannot register %s: %s\n", provider_name, strerror(errno));
    return provider;
}

void events_add(eventpipe_provider *provider, const char *provider_name, eventpipe_event *events,
                size_t event_count)
{
    seed_fault(provider_name, events, event_count);
    for (size_t i = 0; provider && i < event_count; i++) {
        int error = eventpipe_provider_add_event(provider, &events[i]);
        if (error)
            fprintf(stderr, "cannot add an event to %s: %s\n", provider_name, strerror(error));
    }
}

static inline void deliver(destination to, const eventpipe_event *event,
                           const eventpipe_payload *payload)
{
    if (to.rundown)
        eventpipe_rundown_write(to.rundown, event, payload);
    else if (eventpipe_enabled(event))
        eventpipe_write_with_activity(event, payload, to.activity, to.related);
}

static void deliver_edited(destination to, const eventpipe_event *event,
                           const eventpipe_payload *payload)
{
    size_t size = payload ? payload->size : 0;
    size_t capacity = size + FAULT_PAYLOAD_SLACK;
    eventpipe_payload copy = {malloc(capacity), capacity, 0};
    if (!copy.bytes || (payload && size > payload->capacity)) {
        deliver(to, event, payload);
    } else {
        if (size > 0)
            eventpipe_put_bytes(&copy, payload->bytes, size);
        for (unsigned times = fault_active->edit_payload(&copy); times > 0; times--)
            deliver(to, event, &copy);
    }
    free(copy.bytes);
}

static inline void route(destination to, const eventpipe_event *event,
                         const eventpipe_payload *payload)
{
    if (event == atomic_load_explicit(&event_with_faulty_payload, memory_order_relaxed))
        deliver_edited(to, event, payload);
    else
        deliver(to, event, payload);
}

void events_write(const eventpipe_event *event, const eventpipe_payload *payload)
{
    route((destination){0}, event, payload);
}

void events_write_with_activity(const eventpipe_event *event, const eventpipe_payload *payload,
                                const eventpipe_guid *activity, const eventpipe_guid *related)
{
    route((destination){.activity = activity, .related = related}, event, payload);
}

void events_write_to(eventpipe_rundown *rundown, const eventpipe_event *event,
                     const eventpipe_payload *payload)
{
    route((destination){.rundown = rundown}, event, payload);
}

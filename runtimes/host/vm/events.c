#include "host/vm/events.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

eventpipe_provider *events_register(const char *provider_name, eventpipe_event *events,
                                    size_t event_count, eventpipe_callback *callback, void *context)
{
    eventpipe_provider *provider =
        eventpipe_provider_register(provider_name, events, event_count, callback, context);
    if (!provider)
        fprintf(stderr, "cannot register %s: %s\n", provider_name, strerror(errno));
    return provider;
}

void events_add(eventpipe_provider *provider, const char *provider_name, eventpipe_event *events,
                size_t event_count)
{
    for (size_t i = 0; provider && i < event_count; i++) {
        int error = eventpipe_provider_add_event(provider, &events[i]);
        if (error)
            fprintf(stderr, "cannot add an event to %s: %s\n", provider_name, strerror(error));
    }
}

void events_write_to(eventpipe_rundown *rundown, const eventpipe_event *event,
                     const eventpipe_payload *payload)
{
    if (rundown)
        eventpipe_rundown_write(rundown, event, payload);
    else
        eventpipe_write(event, payload);
}

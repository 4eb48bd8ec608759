// Wrappers of the library's functions, where the active fault's edits are made.
#include "host/faults/fault.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_EDITED_EVENTS = 8
};

WRAP(eventpipe_initialize);
WRAP(eventpipe_wait_for_resume);
WRAP(eventpipe_runtime_started);
WRAP(eventpipe_sampler_configure);
WRAP(eventpipe_write_sample);
WRAP(eventpipe_provider_register);
WRAP(eventpipe_provider_add_event);
WRAP(eventpipe_write_with_activity);
WRAP(eventpipe_rundown_write);

static eventpipe_provider *_Atomic edited_provider;
static eventpipe_callback *hosts_callback;
static const eventpipe_event *_Atomic edited_events[MOST_EDITED_EVENTS];
static atomic_size_t edited_event_count;

int wrap_eventpipe_initialize(const eventpipe_options *options)
{
    eventpipe_options edited = *options;
    if (fault_active->edit_options)
        fault_active->edit_options(&edited);
    return real_eventpipe_initialize(&edited);
}

void wrap_eventpipe_wait_for_resume(void)
{
    if (fault_active->before_pause)
        fault_active->before_pause();
    real_eventpipe_wait_for_resume();
}

void wrap_eventpipe_runtime_started(void)
{
    real_eventpipe_runtime_started();
    if (fault_active->after_start)
        fault_active->after_start();
}

void wrap_eventpipe_sampler_configure(eventpipe_sample_clock clock, uint64_t interval_ns)
{
    fault_sampling settings = {clock, interval_ns};
    if (fault_active->edit_sampling)
        fault_active->edit_sampling(&settings);
    real_eventpipe_sampler_configure(settings.clock, settings.interval_ns);
}

void wrap_eventpipe_write_sample(uint64_t thread_id, eventpipe_sample_type type,
                                 const uintptr_t *frames, size_t frame_count)
{
    sample taken = {.thread_id = thread_id, .type = type, .frame_count = frame_count};
    memcpy(taken.frames, frames, frame_count * sizeof *frames);
    if (!fault_active->edit_sample || fault_active->edit_sample(&taken))
        real_eventpipe_write_sample(taken.thread_id, taken.type, taken.frames, taken.frame_count);
}

static void edit_declaration(eventpipe_event *event)
{
    if (event->id != fault_active->event_id &&
        (event->id < fault_active->event_id || event->id > fault_active->last_event_id))
        return;
    if (fault_active->edit_event)
        fault_active->edit_event(event);
    size_t slot = edited_event_count++;
    assert(slot < MOST_EDITED_EVENTS);
    edited_events[slot] = event;
}

static void tell_edited_change(void *context, const eventpipe_provider_change *change)
{
    eventpipe_provider_change edited = *change;
    if (fault_active->edit_change(&edited))
        hosts_callback(context, &edited);
}

eventpipe_provider *wrap_eventpipe_provider_register(const char *name, eventpipe_event *events,
                                                     size_t event_count,
                                                     eventpipe_callback *callback, void *context)
{
    if (!fault_active->provider || strcmp(fault_active->provider, name) != 0)
        return real_eventpipe_provider_register(name, events, event_count, callback, context);
    for (size_t i = 0; i < event_count; i++)
        edit_declaration(&events[i]);
    hosts_callback = callback;
    edited_provider = real_eventpipe_provider_register(
        fault_active->registers_as ? fault_active->registers_as : name, events, event_count,
        fault_active->edit_change ? tell_edited_change : callback, context);
    return edited_provider;
}

int wrap_eventpipe_provider_add_event(eventpipe_provider *provider, eventpipe_event *event)
{
    if (provider == edited_provider)
        edit_declaration(event);
    return real_eventpipe_provider_add_event(provider, event);
}

static bool is_edited(const eventpipe_event *event)
{
    for (size_t i = 0; i < edited_event_count; i++) {
        if (edited_events[i] == event)
            return true;
    }
    return false;
}

static void deliver(eventpipe_rundown *rundown, const eventpipe_event *event,
                    const eventpipe_payload *payload, fault_ids ids)
{
    if (rundown)
        real_eventpipe_rundown_write(rundown, event, payload);
    else
        real_eventpipe_write_with_activity(event, payload, ids.activity, ids.related);
}

static void deliver_edited(eventpipe_rundown *rundown, const eventpipe_event *event,
                           const eventpipe_payload *payload, fault_ids ids)
{
    if (fault_active->edit_ids)
        fault_active->edit_ids(&ids);
    size_t size = payload ? payload->size : 0;
    size_t capacity = size + FAULT_PAYLOAD_SLACK;
    eventpipe_payload copy = {malloc(capacity), capacity, 0};
    if (!fault_active->edit_payload || !copy.bytes || (payload && size > payload->capacity)) {
        deliver(rundown, event, payload, ids);
    } else {
        if (size > 0)
            eventpipe_put_bytes(&copy, payload->bytes, size);
        for (unsigned times = fault_active->edit_payload(&copy); times > 0; times--)
            deliver(rundown, event, &copy, ids);
    }
    free(copy.bytes);
}

void wrap_eventpipe_write_with_activity(const eventpipe_event *event,
                                        const eventpipe_payload *payload,
                                        const eventpipe_guid *activity,
                                        const eventpipe_guid *related)
{
    if (is_edited(event))
        deliver_edited(NULL, event, payload, (fault_ids){activity, related});
    else
        real_eventpipe_write_with_activity(event, payload, activity, related);
}

void wrap_eventpipe_rundown_write(eventpipe_rundown *rundown, const eventpipe_event *event,
                                  const eventpipe_payload *payload)
{
    if (is_edited(event))
        deliver_edited(rundown, event, payload, (fault_ids){0});
    else
        real_eventpipe_rundown_write(rundown, event, payload);
}

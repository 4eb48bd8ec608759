// The runtime provider itself, and its thread and exception events.
#include "host/clr/clr.h"

enum {
    THREAD_CREATED,
    THREAD_TERMINATED,
    EXCEPTION_THROWN,
    CATCH_START,
    CATCH_STOP,
    THROWN_STOP,
};

enum {
    THREAD_KEYWORDS = CLR_KEYWORD_THREADING | CLR_KEYWORD_DOMAIN_RESOURCES,
};
#define KEYWORD_MONITORING 0x200000000

static eventpipe_event events[] = {
    [THREAD_CREATED] = {CLR_EVENT(85, 0, LEVEL_INFORMATIONAL, THREAD_KEYWORDS)},
    [THREAD_TERMINATED] = {CLR_EVENT(86, 0, LEVEL_INFORMATIONAL, THREAD_KEYWORDS)},
    [EXCEPTION_THROWN] = {CLR_EVENT(80, 1, LEVEL_ERROR,
                                    CLR_KEYWORD_EXCEPTION | KEYWORD_MONITORING)},
    [CATCH_START] = {CLR_EVENT(250, 0, LEVEL_INFORMATIONAL, CLR_KEYWORD_EXCEPTION)},
    [CATCH_STOP] = {CLR_EVENT(251, 0, LEVEL_INFORMATIONAL, CLR_KEYWORD_EXCEPTION)},
    [THROWN_STOP] = {CLR_EVENT(256, 0, LEVEL_INFORMATIONAL, CLR_KEYWORD_EXCEPTION)},
};

static eventpipe_provider *provider;

void clr_register(eventpipe_callback *callback)
{
    provider = events_register(CLR_PROVIDER, events, COUNT_OF(events), callback, NULL);
    clr_gc_register();
    clr_code_register();
}

void clr_add_events(eventpipe_event *more, size_t event_count)
{
    events_add(provider, CLR_PROVIDER, more, event_count);
}

void clr_write_instance_only(eventpipe_rundown *rundown, const eventpipe_event *event)
{
    EVENTPIPE_PAYLOAD(payload, 2);
    clr_put_instance(&payload);
    events_write_to(rundown, event, &payload);
}

void clr_put_thread(eventpipe_payload *payload, const managed_thread *thread)
{
    events_put_id(payload, thread);
    events_put_id(payload, &code_domain);
    eventpipe_put_u32(payload, 0); // Flags
    eventpipe_put_u32(payload, thread->index);
    eventpipe_put_u32(payload, (uint32_t)thread->os_id);
    clr_put_instance(payload);
}

void clr_thread_started(const managed_thread *thread)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    clr_put_thread(&payload, thread);
    eventpipe_write(&events[THREAD_CREATED], &payload);
}

void clr_thread_stopped(const managed_thread *thread)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    events_put_id(&payload, thread);
    events_put_id(&payload, &code_domain);
    clr_put_instance(&payload);
    eventpipe_write(&events[THREAD_TERMINATED], &payload);
}

void clr_exception_thrown(const managed_exception *exception)
{
    if (!eventpipe_enabled(&events[EXCEPTION_THROWN]))
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTPIPE_MAX_PAYLOAD);
    eventpipe_put_string(&payload, exception->type->name);
    eventpipe_put_string(&payload, exception->message);
    eventpipe_put_pointer(&payload, exception->thrower->address + CODE_CALL_OFFSET);
    eventpipe_put_u32(&payload, exception->hresult);
    eventpipe_put_u16(&payload, host.exception_flags);
    clr_put_instance(&payload);
    eventpipe_write(&events[EXCEPTION_THROWN], &payload);
}

void clr_exception_ended(const managed_exception *exception, const char *catcher_name)
{
    if (catcher_name) {
        EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
        eventpipe_put_u64(&payload, exception->thrower->address + CODE_CALL_OFFSET);
        events_put_id(&payload, exception->thrower);
        eventpipe_put_string(&payload, catcher_name);
        clr_put_instance(&payload);
        eventpipe_write(&events[CATCH_START], &payload);
        eventpipe_write(&events[CATCH_STOP], NULL);
    }
    eventpipe_write(&events[THROWN_STOP], NULL);
}

void clr_exception_caught(const managed_exception *exception)
{
    const managed_method *catcher = exception->thrower;
    char name[CODE_NAME_CAPACITY] = "";
    if (eventpipe_enabled(&events[CATCH_START]))
        snprintf(name, sizeof name, "[%s] %s::%s", catcher->type->assembly->name,
                 catcher->type->name, catcher->name);
    clr_exception_ended(exception, name);
}

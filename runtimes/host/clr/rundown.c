#include "host/clr/rundown.h"

#include "host/clr/clr.h"

#include <stdlib.h>

enum {
    RUNTIME_INFORMATION,
    CHECKPOINT,
    BEGIN,
    METHOD,
    IL_MAP,
    DOMAIN_MODULE,
    MODULE,
    ASSEMBLY,
    DOMAIN,
    THREAD,
    GC_SETTINGS,
    END,
};

enum {
    METHOD_KEYWORDS = CLR_KEYWORD_JIT | CLR_KEYWORD_NGEN,
    BEGIN_END_KEYWORDS = METHOD_KEYWORDS | CLR_KEYWORD_LOADER | CLR_KEYWORD_IL_MAP,
    MODULE_KEYWORDS = CLR_KEYWORD_LOADER | CLR_KEYWORD_PERF_TRACK,
    THREAD_KEYWORDS = CLR_KEYWORD_THREADING | CLR_KEYWORD_DOMAIN_RESOURCES,
    LARGE_OBJECT_THRESHOLD = 85000,
    DOMAIN_IS_DEFAULT_AND_EXECUTABLE = 0x3,
};

static eventpipe_event events[] = {
    [RUNTIME_INFORMATION] = {CLR_EVENT(187, 0, LEVEL_INFORMATIONAL, 0)},
    [CHECKPOINT] = {CLR_EVENT(300, 0, LEVEL_INFORMATIONAL, 0)},
    [BEGIN] = {CLR_EVENT(148, 1, LEVEL_INFORMATIONAL, BEGIN_END_KEYWORDS)},
    [METHOD] = {CLR_EVENT(144, 1, LEVEL_INFORMATIONAL, METHOD_KEYWORDS)},
    [IL_MAP] = {CLR_EVENT(150, 1, LEVEL_VERBOSE, CLR_KEYWORD_IL_MAP)},
    [DOMAIN_MODULE] = {CLR_EVENT(152, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [MODULE] = {CLR_EVENT(154, 2, LEVEL_INFORMATIONAL, MODULE_KEYWORDS)},
    [ASSEMBLY] = {CLR_EVENT(156, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [DOMAIN] = {CLR_EVENT(158, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [THREAD] = {CLR_EVENT(159, 0, LEVEL_INFORMATIONAL, THREAD_KEYWORDS)},
    [GC_SETTINGS] = {CLR_EVENT(10, 0, LEVEL_INFORMATIONAL, 0)},
    [END] = {CLR_EVENT(146, 1, LEVEL_INFORMATIONAL, BEGIN_END_KEYWORDS)},
};

static eventpipe_provider *provider;

void rundown_register(void)
{
    provider = events_register(RUNDOWN_PROVIDER, events, COUNT_OF(events), NULL, NULL);
}

void rundown_add_events(eventpipe_event *more, size_t event_count)
{
    events_add(provider, RUNDOWN_PROVIDER, more, event_count);
}

static void put_version(eventpipe_payload *payload, uint16_t build, uint16_t revision)
{
    eventpipe_put_u16(payload, HOST_VERSION_MAJOR);
    eventpipe_put_u16(payload, HOST_VERSION_MINOR);
    eventpipe_put_u16(payload, build);
    eventpipe_put_u16(payload, revision);
}

void rundown_runtime_information(eventpipe_rundown *rundown, rundown_sku sku)
{
    static const eventpipe_guid no_com_object;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_instance(&payload);
    eventpipe_put_u16(&payload, (uint16_t)sku);
    put_version(&payload, HOST_VERSION_PATCH, 0); // of the class library
    // The runtime's file version also has a date, here the first of January of the year 00.
    put_version(&payload, HOST_VERSION_PATCH * 100, 5100);
    eventpipe_put_u32(&payload, 0);     // StartupFlags
    eventpipe_put_u8(&payload, 0);      // StartupMode
    eventpipe_put_string(&payload, ""); // CommandLine
    eventpipe_put_bytes(&payload, &no_com_object, sizeof no_com_object);
    eventpipe_put_string(&payload, host_program());
    events_write_to(rundown, &events[RUNTIME_INFORMATION], &payload);
}

void rundown_checkpoint(eventpipe_rundown *rundown, const char *name, uint64_t timestamp)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_instance(&payload);
    eventpipe_put_string(&payload, name);
    eventpipe_put_u64(&payload, timestamp);
    events_write_to(rundown, &events[CHECKPOINT], &payload);
}

void rundown_begin(eventpipe_rundown *rundown)
{
    clr_write_instance_only(rundown, &events[BEGIN]);
}

void rundown_end(eventpipe_rundown *rundown)
{
    clr_write_instance_only(rundown, &events[END]);
}

static void write_method(eventpipe_rundown *rundown, const managed_method *method)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_il_map(&payload, method);
    events_write_to(rundown, &events[IL_MAP], &payload);
    payload.size = 0;
    clr_put_method(&payload, method, true);
    events_write_to(rundown, &events[METHOD], &payload);
}

static void write_assembly(eventpipe_rundown *rundown, const managed_assembly *assembly)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_module(&payload, assembly);
    events_write_to(rundown, &events[MODULE], &payload);
    payload.size = 0;
    clr_put_domain_module(&payload, assembly);
    events_write_to(rundown, &events[DOMAIN_MODULE], &payload);
    payload.size = 0;
    clr_put_assembly(&payload, assembly);
    events_write_to(rundown, &events[ASSEMBLY], &payload);
}

static void write_domain(eventpipe_rundown *rundown)
{
    EVENTPIPE_PAYLOAD(payload, 64);
    events_put_id(&payload, &code_domain);
    eventpipe_put_u32(&payload, DOMAIN_IS_DEFAULT_AND_EXECUTABLE);
    eventpipe_put_string(&payload, "clrhost");
    eventpipe_put_u32(&payload, 1); // AppDomainIndex
    clr_put_instance(&payload);
    events_write_to(rundown, &events[DOMAIN], &payload);
}

// Writing may wait for the client, so it must not hold the code lock, which running threads need.
void rundown_managed_code(eventpipe_rundown *rundown)
{
    for (const managed_method *method = code_methods(); method; method = method->next)
        write_method(rundown, method);
    const managed_assembly **assemblies = code_list_assemblies();
    for (size_t i = 0; assemblies && assemblies[i]; i++)
        write_assembly(rundown, assemblies[i]);
    free(assemblies);
    write_domain(rundown);
}

static void write_thread(const managed_thread *thread, void *rundown)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    clr_put_thread(&payload, thread);
    events_write_to(rundown, &events[THREAD], &payload);
}

// This holds the thread list's lock while it writes, because a thread's record ends with the
// thread.
void rundown_threads(eventpipe_rundown *rundown)
{
    managed_visit_threads(write_thread, rundown);
}

void rundown_gc_settings(eventpipe_rundown *rundown)
{
    static const uint8_t unset_budgets_and_flags[32];
    EVENTPIPE_PAYLOAD(payload, 50);
    eventpipe_put_u64(&payload, 0); // HardLimit
    eventpipe_put_u64(&payload, LARGE_OBJECT_THRESHOLD);
    eventpipe_put_bytes(&payload, unset_budgets_and_flags, sizeof unset_budgets_and_flags);
    clr_put_instance(&payload);
    events_write_to(rundown, &events[GC_SETTINGS], &payload);
}

#include "coreclr-like/binder/tracing.h"

#include "host/agent/payloads.h"
#include "host/clr/clr.h"

enum {
    LOAD_START,
    LOAD_STOP,
    RESOLUTION_ATTEMPTED,
    RESOLVING_INVOKED,
    ASSEMBLY_RESOLVE_INVOKED,
    LOAD_FROM_INVOKED,
    PATH_PROBED,
};

// As the manifest numbers them. CoreCLR itself swaps the third and the fourth.
typedef enum {
    RESULT_SUCCESS,
    RESULT_NOT_FOUND,
    RESULT_MISMATCHED_NAME,
    RESULT_INCOMPATIBLE_VERSION,
    RESULT_FAILURE,
    RESULT_EXCEPTION,
} stage_result;

#define HRESULT_FILE_NOT_FOUND 0x80070002U
#define KEYWORD_ASSEMBLY_LOADER 0x4
#define BINDER_EVENT(id) CLR_EVENT(id, 0, LEVEL_INFORMATIONAL, KEYWORD_ASSEMBLY_LOADER)

static eventpipe_event events[] = {
    [LOAD_START] = {BINDER_EVENT(290)},
    [LOAD_STOP] = {BINDER_EVENT(291)},
    [RESOLUTION_ATTEMPTED] = {BINDER_EVENT(292)},
    [RESOLVING_INVOKED] = {BINDER_EVENT(293)},
    [ASSEMBLY_RESOLVE_INVOKED] = {BINDER_EVENT(294)},
    [LOAD_FROM_INVOKED] = {BINDER_EVENT(295)},
    [PATH_PROBED] = {BINDER_EVENT(296)},
};

// The recursion guard. In CoreCLR a start event runs managed code, which may load the core library
// or its satellite, so those go untraced from a thread's start event until its next stop event.
static _Thread_local bool load_has_started;

void tracing_register_events(void)
{
    clr_add_events(events, COUNT_OF(events));
}

bool tracing_enabled(void)
{
    return eventpipe_enabled(&events[LOAD_START]);
}

static void put_name(eventpipe_payload *payload, const assembly_name *name)
{
    eventpipe_put_string(payload, name ? assembly_display_name(name).text : "");
}

static void put_context(eventpipe_payload *payload, const load_context *context)
{
    eventpipe_put_string(payload, context ? binder_describe_context(context) : "");
}

static void put_result(eventpipe_payload *payload, const loaded_assembly *result,
                       const char *absent)
{
    eventpipe_put_string(payload,
                         result ? assembly_display_name(&result->file->name).text : absent);
    eventpipe_put_string(payload, result ? result->path : absent);
}

// Every payload except that of KnownPathProbed begins with these fields.
static void put_instance_and_name(eventpipe_payload *payload, const assembly_name *name)
{
    clr_put_instance(payload);
    put_name(payload, name);
}

static void put_request(eventpipe_payload *payload, const traced_load *load)
{
    const loaded_assembly *requester = load->requester;
    put_instance_and_name(payload, load->name);
    eventpipe_put_string(payload, load->path);
    put_name(payload, requester ? &requester->file->name : NULL);
    put_context(payload, load->context);
    put_context(payload, requester ? requester->context : NULL);
}

static bool is_guarded(const traced_load *load)
{
    bool is_core = assembly_is_core_library(load->name) || assembly_is_core_satellite(load->name);
    return is_core && load_has_started;
}

void tracing_start_load(traced_load *load)
{
    if (!tracing_enabled())
        return;
    load->ignored = is_guarded(load);
    if (load->ignored)
        return;
    load_has_started = true;
    load->started = true;
    payloads_track_activities();
    eventpipe_activity_start(&load->activity);

    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    put_request(&payload, load);
    eventpipe_write_with_activity(&events[LOAD_START], &payload, NULL, &load->activity.related);
}

// A load that began before the session did has a stop event all the same.
void tracing_stop_load(traced_load *load, const loaded_assembly *result, bool cached)
{
    if (load->ignored)
        return;
    load_has_started = false;
    if (tracing_enabled()) {
        EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
        put_request(&payload, load);
        eventpipe_put_u32(&payload, result != NULL);
        put_result(&payload, result, "");
        eventpipe_put_u32(&payload, cached);
        eventpipe_write(&events[LOAD_STOP], &payload);
    }
    if (load->started)
        eventpipe_activity_stop(&load->activity);
}

static void write_stage(const load_context *context, const assembly_name *name, bind_stage stage,
                        stage_result result, const loaded_assembly *found, const char *error)
{
    if (!tracing_enabled())
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    put_instance_and_name(&payload, name);
    eventpipe_put_u16(&payload, (uint16_t)stage);
    put_context(&payload, context);
    eventpipe_put_u16(&payload, (uint16_t)result);
    put_result(&payload, found, "");
    eventpipe_put_string(&payload, error);
    eventpipe_write(&events[RESOLUTION_ATTEMPTED], &payload);
}

void tracing_stage_ended(const load_context *context, const assembly_name *name, bind_stage stage,
                         bind_result result)
{
    if (result.assembly)
        write_stage(context, name, stage, RESULT_SUCCESS, result.assembly, "");
    else if (result.exception)
        write_stage(context, name, stage, RESULT_EXCEPTION, NULL, result.exception);
    else
        write_stage(context, name, stage, RESULT_NOT_FOUND, NULL, "Could not locate assembly");
}

void tracing_stage_found_old_version(const load_context *context, const assembly_name *name,
                                     bind_stage stage, const assembly_file *found)
{
    const uint16_t *wanted = name->version;
    const uint16_t *present = found->name.version;
    assembly_text error;
    snprintf(error.text, sizeof error.text,
             "Requested version %u.%u.%u.%u is incompatible with found version %u.%u.%u.%u",
             wanted[0], wanted[1], wanted[2], wanted[3], present[0], present[1], present[2],
             present[3]);
    write_stage(context, name, stage, RESULT_INCOMPATIBLE_VERSION,
                &(loaded_assembly){.file = found, .path = found->path}, error.text);
}

void tracing_path_probed(const char *path, probe_source source, bool found)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_instance(&payload);
    eventpipe_put_string(&payload, path);
    eventpipe_put_u16(&payload, (uint16_t)source);
    eventpipe_put_u32(&payload, found ? 0 : HRESULT_FILE_NOT_FOUND);
    eventpipe_write(&events[PATH_PROBED], &payload);
}

void tracing_handler_invoked(const load_context *context, const assembly_name *name,
                             const bind_handler *handler, const loaded_assembly *result)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    put_instance_and_name(&payload, name);
    eventpipe_put_string(&payload, handler->name);
    if (context)
        put_context(&payload, context);
    put_result(&payload, result, "NULL");
    eventpipe_write(&events[context ? RESOLVING_INVOKED : ASSEMBLY_RESOLVE_INVOKED], &payload);
}

void tracing_load_from_invoked(const assembly_name *name, const loaded_assembly *requester,
                               const char *path)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    put_instance_and_name(&payload, name);
    eventpipe_put_u32(&payload, path != NULL);
    eventpipe_put_string(&payload, requester->path);
    eventpipe_put_string(&payload, path ? path : "NULL");
    eventpipe_write(&events[LOAD_FROM_INVOKED], &payload);
}

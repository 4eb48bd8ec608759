// Faults in the binder's events.
#include "coreclr-like/binder/tracing.h"
#include "host/clr/clr.h"
#include "host/faults/fault.h"

enum {
    LOAD_START = 290,
    LOAD_STOP = 291,
    RESOLUTION_ATTEMPTED = 292,
    RESOLVING_INVOKED = 293,
    ASSEMBLY_RESOLVE_INVOKED = 294,
    LOAD_FROM_INVOKED = 295,
    PATH_PROBED = 296,
};

// The strings that follow ClrInstanceID in a start or stop event.
enum {
    LOAD_NAME,
    LOAD_PATH,
    LOAD_REQUESTER,
    LOAD_CONTEXT,
    LOAD_REQUESTER_CONTEXT,
    LOAD_STRING_COUNT,
};

enum {
    AFTER_INSTANCE_ID = 2,
    RESULT_NOT_FOUND = 1,
    RESULT_MISMATCHED_NAME = 2,
    RESULT_INCOMPATIBLE_VERSION = 3,
    RESULT_EXCEPTION = 5,
};

static size_t skip_strings(const eventpipe_payload *payload, size_t offset, unsigned count)
{
    for (; count > 0; offset += 2)
        count -= fault_get_field(payload, offset, 2) == 0;
    return offset;
}

static void clear_string(eventpipe_payload *payload, unsigned index)
{
    size_t start = skip_strings(payload, AFTER_INSTANCE_ID, index);
    fault_remove_bytes(payload, start, skip_strings(payload, start, 1) - start - 2);
}

static unsigned leave_out_path(eventpipe_payload *payload)
{
    clear_string(payload, LOAD_PATH);
    return 1;
}

static unsigned leave_out_requester(eventpipe_payload *payload)
{
    clear_string(payload, LOAD_REQUESTER);
    clear_string(payload, LOAD_REQUESTER_CONTEXT);
    return 1;
}

static unsigned write_if_successful(eventpipe_payload *payload)
{
    return payload->bytes[skip_strings(payload, AFTER_INSTANCE_ID, LOAD_STRING_COUNT)];
}

// A load has an activity only if its start was traced.
static unsigned write_if_started(eventpipe_payload *payload)
{
    (void)payload;
    return eventpipe_activity_id().bytes[0] != 0;
}

static void reuse_first_activity_id(fault_ids *ids)
{
    static _Thread_local eventpipe_guid first;
    (void)ids;
    if (first.bytes[0] == 0)
        first = eventpipe_activity_id();
    eventpipe_set_activity_id(&first);
}

// A ResolutionAttempted event has a name, the stage, a context and then the result.
static size_t stage_at(const eventpipe_payload *payload)
{
    return skip_strings(payload, AFTER_INSTANCE_ID, 1);
}

static void replace_result(eventpipe_payload *payload, uint16_t right, uint16_t wrong)
{
    size_t result_at = skip_strings(payload, stage_at(payload) + 2, 1);
    if (fault_get_field(payload, result_at, 2) == right)
        fault_set_field(payload, result_at, 2, wrong);
}

static unsigned report_wrong_name(eventpipe_payload *payload)
{
    replace_result(payload, RESULT_INCOMPATIBLE_VERSION, RESULT_MISMATCHED_NAME);
    return 1;
}

static unsigned hide_exception(eventpipe_payload *payload)
{
    replace_result(payload, RESULT_EXCEPTION, RESULT_NOT_FOUND);
    return 1;
}

static unsigned drop_fallback(eventpipe_payload *payload)
{
    return payload->bytes[stage_at(payload)] != STAGE_DEFAULT_FALLBACK;
}

static unsigned drop_context_lookup(eventpipe_payload *payload)
{
    return payload->bytes[stage_at(payload)] != STAGE_FIND_IN_LOAD_CONTEXT;
}

// The last field is Cached in AssemblyLoadStop, and Result in KnownPathProbed.
static unsigned clear_last_field(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 4, 4, 0);
    return 1;
}

static bool guard_is_removed;
static _Thread_local bool guard_is_asking;

static void remove_guard(void)
{
    guard_is_removed = true;
}

WRAP(tracing_start_load);
void wrap_tracing_start_load(traced_load *load)
{
    guard_is_asking = true;
    real_tracing_start_load(load);
    guard_is_asking = false;
}

WRAP(assembly_is_core_satellite);
bool wrap_assembly_is_core_satellite(const assembly_name *name)
{
    return !(guard_is_removed && guard_is_asking) && real_assembly_is_core_satellite(name);
}

#define ON_LOADS ON_EVENT(LOAD_START), .last_event_id = LOAD_STOP
#define ON_EVENT(id) .provider = CLR_PROVIDER, .event_id = (id)

const fault binder_faults[] = {
    {"binder-no-stop-on-failure", "a load that fails has no stop event", ON_EVENT(LOAD_STOP),
     .edit_payload = write_if_successful},
    {"binder-no-stop-without-start", "a load that began before the session has no stop",
     ON_EVENT(LOAD_STOP), .edit_payload = write_if_started},
    {"binder-activity-reused", "all the loads of a thread have one activity id",
     ON_EVENT(LOAD_START), .edit_ids = reuse_first_activity_id},
    {"binder-no-related-id", "a nested load does not name the load around it", ON_EVENT(LOAD_START),
     .edit_ids = fault_drop_related_id},
    {"binder-no-recursion-guard", "the core library's satellite is traced inside a load",
     .after_start = remove_guard},
    {"binder-results-swapped", "a wrong version is reported as a wrong name",
     ON_EVENT(RESOLUTION_ATTEMPTED), .edit_payload = report_wrong_name},
    {"binder-exception-as-not-found", "a handler that throws is reported as a miss",
     ON_EVENT(RESOLUTION_ATTEMPTED), .edit_payload = hide_exception},
    {"binder-fallback-untraced", "a custom context does not report its fallback stage",
     ON_EVENT(RESOLUTION_ATTEMPTED), .edit_payload = drop_fallback},
    {"binder-context-lookup-untraced", "the look among loaded assemblies has no event",
     ON_EVENT(RESOLUTION_ATTEMPTED), .edit_payload = drop_context_lookup},
    {"binder-path-left-out", "a load by path does not say which path", ON_LOADS,
     .edit_payload = leave_out_path},
    {"binder-requester-left-out", "a load does not say which assembly asked for it", ON_LOADS,
     .edit_payload = leave_out_requester},
    {"binder-never-cached", "a stop event never says that its result was cached",
     ON_EVENT(LOAD_STOP), .edit_payload = clear_last_field},
    {"binder-probes-all-succeed", "a probe of a missing file reports success",
     ON_EVENT(PATH_PROBED), .edit_payload = clear_last_field},
    {"binder-probes-unfiltered", "probe events reach sessions that lack the binder's keyword",
     ON_EVENT(PATH_PROBED), .edit_event = fault_clear_keywords},
    {"binder-resolving-untraced", "a context's Resolving handlers run without an event",
     ON_EVENT(RESOLVING_INVOKED), .edit_payload = fault_drop_event},
    {"binder-assembly-resolve-twice", "each AssemblyResolve handler is reported twice",
     ON_EVENT(ASSEMBLY_RESOLVE_INVOKED), .edit_payload = fault_repeat_event},
    {"binder-load-from-untraced", "LoadFrom's search for a reference has no event",
     ON_EVENT(LOAD_FROM_INVOKED), .edit_payload = fault_drop_event},
    {0},
};

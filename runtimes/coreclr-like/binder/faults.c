#include "common/clr.h"
#include "coreclr-like/coreclr.h"

enum {
    LOAD_STOP = 291,
    RESOLVING_INVOKED = 293,
    ASSEMBLY_RESOLVE_INVOKED = 294,
    LOAD_FROM_INVOKED = 295,
    PATH_PROBED = 296,
};

// Cached ends a stop event, and Result a probe.
static unsigned clear_last_field(eventpipe_payload *payload)
{
    fault_set_field(payload, payload->size - 4, 4, 0);
    return 1;
}

#define ON_EVENT(id) .provider = CLR_PROVIDER, .event_id = (id)

const fault binder_faults[] = {
    {"binder-no-stop-on-failure", .breaks = "a load that fails has no stop event"},
    {"binder-no-stop-without-start", .breaks = "a load that began before the session has no stop"},
    {"binder-activity-reused", .breaks = "all the loads of a thread have one activity id"},
    {"binder-no-related-id", .breaks = "a nested load does not name the load around it"},
    {"binder-no-recursion-guard", .breaks = "the core library's satellite is traced inside a load"},
    {"binder-results-swapped", .breaks = "a wrong version is reported as a wrong name"},
    {"binder-exception-as-not-found", .breaks = "a handler that throws is reported as a miss"},
    {"binder-fallback-untraced", .breaks = "a custom context does not report its fallback stage"},
    {"binder-context-lookup-untraced", .breaks = "the look among loaded assemblies has no event"},
    {"binder-path-left-out", .breaks = "a load by path does not say which path"},
    {"binder-requester-left-out", .breaks = "a load does not say which assembly asked for it"},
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

// A host with Mono's conventions: no suspension or binder events, and a second provider that
// reports most things again in its own terms.
#include "host/agent/verbs.h"
#include "host/clr/clr.h"
#include "host/clr/heap.h"
#include "host/clr/rundown.h"
#include "host/clr/threading.h"
#include "mono-like/mono.h"
#include "mono-like/profiler.h"

static mono_diagnostics diagnostics;
static uint64_t initializing_at;
static uint64_t suspended_at;
static uint64_t initialized_at;

// Defines a report that goes to the profiler's provider and then to the runtime's.
#define REPORT_TO_BOTH(what, subject_type)                                                         \
    static void what(const subject_type *subject)                                                  \
    {                                                                                              \
        profiler_##what(subject);                                                                  \
        clr_##what(subject);                                                                       \
    }

REPORT_TO_BOTH(type_loaded, managed_type)
REPORT_TO_BOTH(method_compiling, managed_method)
REPORT_TO_BOTH(method_compiled, managed_method)
REPORT_TO_BOTH(thread_started, managed_thread)
REPORT_TO_BOTH(thread_stopped, managed_thread)
REPORT_TO_BOTH(exception_thrown, managed_exception)

static void assembly_loaded(const managed_assembly *assembly)
{
    profiler_module_loaded(assembly);
    clr_write_module_load(assembly);
    profiler_assembly_loaded(assembly);
    clr_write_assembly_load(assembly);
}

// Neither provider reports a clause unless that was asked for at start-up.
static void exception_caught(const managed_exception *exception)
{
    char name[CODE_NAME_CAPACITY];
    if (diagnostics.clauses) {
        profiler_exception_caught(exception);
        snprintf(name, sizeof name, "void %s:%s (string,int)", exception->thrower->type->name,
                 exception->thrower->name);
    }
    clr_exception_ended(exception, diagnostics.clauses ? name : NULL);
}

static void collect(const gc_request *gc)
{
    // Mono's GC has a nursery and one old generation.
    uint32_t generation = gc->generation > 0;
    profiler_gc(PROFILER_GC_BEFORE_STOP, generation);
    managed_world_acquire();
    profiler_gc(PROFILER_GC_BEFORE_STOP_LOCKED, generation);
    managed_world_stop();
    profiler_gc(PROFILER_GC_AFTER_STOP, generation);

    profiler_gc(PROFILER_GC_START, generation);
    // The runtime provider tells of a collection only when it is for a heap snapshot.
    uint32_t number = gc_begin();
    if (gc->inspect)
        clr_collect_while_stopped(gc, number);
    profiler_gc(PROFILER_GC_END, generation);

    profiler_gc(PROFILER_GC_BEFORE_RESTART, generation);
    managed_world_restart();
    profiler_gc(PROFILER_GC_AFTER_RESTART, generation);
    managed_world_release();
    profiler_gc(PROFILER_GC_AFTER_RESTART_UNLOCKED, generation);
}

void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords)
{
    (void)keywords;
    rundown_runtime_information(rundown, RUNDOWN_SKU_MONO);
    rundown_checkpoint(rundown, "RuntimeInit", initializing_at);
    rundown_checkpoint(rundown, "RuntimeSuspend", suspended_at);
    rundown_checkpoint(rundown, "RuntimeResumed", initialized_at);
    rundown_begin(rundown);
    rundown_managed_code(rundown);
    rundown_end(rundown);
}

static void configure(eventpipe_options *options, eventpipe_file_session *startup)
{
    initializing_at = managed_now_ns();
    mono_read_diagnostics(&diagnostics);
    mono_read_knobs(&diagnostics, options, startup);
}

static void register_providers(void)
{
    clr_register(heap_snapshot_on_request);
    heap_snapshot_register();
    threading_register();
    rundown_register();
    profiler_register(&diagnostics);
    suspended_at = managed_now_ns();
}

static void start(void)
{
    initialized_at = managed_now_ns();
    heap_snapshot_allow();
}

static const verb *const verbs[] = {
    jit_verbs, loader_verbs, object_verbs, sampling_verbs, NULL,
};

const host_description host = {
    .name = "mono-like",
    .instance_id = 9,
    .exception_flags = CLR_EXCEPTION_IS_CLS_COMPLIANT,
    .configure = configure,
    .register_providers = register_providers,
    .start = start,
    .collect = collect,
    .finalize = profiler_finalize,
    .callbacks =
        {
            .assembly_loaded = assembly_loaded,
            .type_loaded = type_loaded,
            .method_compiling = method_compiling,
            .method_compiled = method_compiled,
            .method_entered = profiler_method_entered,
            .method_left = profiler_method_left,
            .thread_started = thread_started,
            .thread_stopped = thread_stopped,
            .exception_thrown = exception_thrown,
            .exception_caught = exception_caught,
            .monitor_contended = profiler_monitor_contended,
            .monitor_acquired = profiler_monitor_acquired,
        },
    .verbs = verbs,
};

// A host with CoreCLR's conventions: every suspension has events, the sampler's too, and rundown
// names every method.
#include "coreclr-like/binder/tracing.h"
#include "coreclr-like/commands/commands.h"
#include "coreclr-like/coreclr.h"
#include "coreclr-like/knobs.h"
#include "host/agent/payloads.h"
#include "host/agent/verbs.h"
#include "host/clr/clr.h"
#include "host/clr/heap.h"
#include "host/clr/rundown.h"
#include "host/clr/threading.h"
#include "host/vm/sample.h"

void eventpipe_host_sample_threads(void)
{
    if (managed_stop_requested)
        return;
    clr_suspend(CLR_SUSPEND_OTHER);
    sample_write_all();
    clr_restart();
}

void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords)
{
    rundown_runtime_information(rundown, RUNDOWN_SKU_CORECLR);
    rundown_begin(rundown);
    rundown_managed_code(rundown);
    rundown_threads(rundown);
    if (keywords & CLR_KEYWORD_GC)
        rundown_gc_settings(rundown);
    rundown_end(rundown);
}

static void configure(eventpipe_options *options, eventpipe_file_session *startup)
{
    coreclr_read_knobs(options, startup);
    options->runtime_request = commands_handle;
    options->user_events = true;
    (void)perf_map_enable(coreclr_perf_map_type());
}

static void register_providers(void)
{
    clr_register(heap_snapshot_on_request);
    heap_allocation_register();
    heap_snapshot_register();
    threading_register();
    tracing_register_events();
    rundown_register();
    counters_register();
}

static void start(void)
{
    commands_start();
    binder_initialize();
    heap_snapshot_allow();
}

static void method_compiled(const managed_method *method)
{
    clr_method_compiled(method);
    perf_map_add(method);
}

static const verb *const verbs[] = {
    allocation_verbs, binder_verbs, jit_verbs, suspend_verbs, NULL,
};

const host_description host = {
    .name = "coreclr-like",
    .exception_flags = CLR_EXCEPTION_IS_CLS_COMPLIANT,
    .configure = configure,
    .register_providers = register_providers,
    .start = start,
    .collect = clr_collect,
    .finalize = heap_finalize,
    .callbacks =
        {
            .assembly_loaded = clr_assembly_loaded,
            .assembly_unloaded = clr_assembly_unloaded,
            .type_loaded = clr_type_loaded,
            .method_compiling = clr_method_compiling,
            .method_compiled = method_compiled,
            .thread_started = clr_thread_started,
            .thread_stopped = clr_thread_stopped,
            .exception_thrown = clr_exception_thrown,
            .exception_caught = clr_exception_caught,
        },
    .verbs = verbs,
};

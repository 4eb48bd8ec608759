// A host with NativeAOT's conventions: only the GC's suspensions have events, nothing is
// loaded or compiled at run time, and rundown names just the program's file.
#include "host/agent/verbs.h"
#include "host/clr/clr.h"
#include "host/clr/heap.h"
#include "host/clr/rundown.h"
#include "host/clr/threading.h"
#include "host/vm/sample.h"
#include "nativeaot-like/image.h"
#include "nativeaot-like/knobs.h"

void eventpipe_host_sample_threads(void)
{
    if (!managed_world_try_acquire())
        return;
    managed_world_stop();
    sample_write_all();
    managed_world_restart();
    managed_world_release();
}

void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords)
{
    if (!(keywords & CLR_KEYWORD_LOADER))
        return;
    rundown_begin(rundown);
    image_write_rundown(rundown);
    rundown_end(rundown);
}

static void register_providers(void)
{
    clr_register(heap_snapshot_on_request);
    heap_allocation_register();
    heap_snapshot_register();
    threading_register();
    rundown_register();
    image_register();
}

static void start(void)
{
    image_write_load();
    heap_snapshot_allow();
}

static const verb *const verbs[] = {
    allocation_verbs,
    NULL,
};

static void configure(eventpipe_options *options, eventpipe_file_session *startup)
{
    nativeaot_read_knobs(options, startup);
    options->user_events = true;
}

const host_description host = {
    .name = "nativeaot-like",
    .is_aot = true,
    .configure = configure,
    .register_providers = register_providers,
    .start = start,
    .collect = clr_collect,
    .finalize = heap_finalize,
    .callbacks = {.exception_thrown = clr_exception_thrown},
    .verbs = verbs,
};

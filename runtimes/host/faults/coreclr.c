// The faults of coreclr-like.
#include "coreclr-like/commands/commands.h"
#include "host/faults/wire.h"

#include <stdlib.h>

// Defines an edit_options function that puts `answer` in the place of the host's own.
#define ANSWER_FAULT(function, answer)                                                             \
    static void function(eventpipe_options *options)                                               \
    {                                                                                              \
        options->runtime_request = (answer);                                                       \
    }

static uint32_t skip_dumps(eventpipe_request *command)
{
    return command->kind == EVENTPIPE_DUMP ? EVENTPIPE_OK : commands_handle(command);
}

static uint32_t skip_disabling(eventpipe_request *command)
{
    return command->kind == EVENTPIPE_DISABLE_PERF_MAP ? EVENTPIPE_OK : commands_handle(command);
}

static uint32_t skip_hooks(eventpipe_request *command)
{
    return command->kind == EVENTPIPE_STARTUP_HOOK ? EVENTPIPE_OK : commands_handle(command);
}

static uint32_t skip_startup_profilers(eventpipe_request *command)
{
    return command->kind == EVENTPIPE_STARTUP_PROFILER ? EVENTPIPE_OK : commands_handle(command);
}

static uint32_t drop_client_data(eventpipe_request *command)
{
    command->data_size = 0;
    return commands_handle(command);
}

static void write_both_perf_files(void)
{
    if (getenv("DOTNET_PerfMapEnabled"))
        setenv("DOTNET_PerfMapEnabled", "1", 1);
}

static void collect_at_stop(eventpipe_payload *message)
{
    if (wire_command(message) == WIRE_STOP_TRACING)
        host.collect(&(gc_request){.generation = GC_OLDEST_GENERATION});
}

ANSWER_FAULT(dump_not_written, skip_dumps)
ANSWER_FAULT(perf_map_stays_on, skip_disabling)
ANSWER_FAULT(hook_not_run, skip_hooks)
ANSWER_FAULT(startup_profiler_ignored, skip_startup_profilers)
ANSWER_FAULT(client_data_dropped, drop_client_data)
WIRE_FAULT(stop_collects, .request = collect_at_stop)

static const fault own_faults[] = {
    {"dump-not-written", "every dump command is answered with OK, and nothing else",
     .edit_options = dump_not_written},
    {"perf-map-stays-on", "DisablePerfMap does nothing", .edit_options = perf_map_stays_on},
    {"perf-map-knob-as-flag", "any value of PerfMapEnabled writes both files",
     .edit_environment = write_both_perf_files},
    {"hook-not-run", "ApplyStartupHook is answered with OK, and nothing else",
     .edit_options = hook_not_run},
    {"startup-profiler-ignored", "a profiler that is named during the pause is never loaded",
     .edit_options = startup_profiler_ignored},
    {"client-data-dropped", "an attaching profiler does not get its client's data",
     .edit_options = client_data_dropped},
    {"stop-collects", "stopping a session causes a collection", .edit_options = stop_collects},
    {"attach-while-paused", "a profiler may attach before the runtime starts",
     .before_pause = commands_start},
    {0},
};

const fault *const fault_tables[] = {
    binder_faults,   payload_faults, runtime_faults, knob_faults,        sampler_faults,
    shutdown_faults, own_faults,     session_faults, user_events_faults, NULL,
};

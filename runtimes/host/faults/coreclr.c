// The faults of coreclr-like.
#include "coreclr-like/commands/commands.h"
#include "host/faults/fault.h"

static const fault own_faults[] = {
    {"attach-while-paused", "a profiler may attach before the runtime starts",
     .before_pause = commands_start},
    {0},
};

const fault *const fault_tables[] = {
    binder_faults, payload_faults, runtime_faults, knob_faults, sampler_faults,
    ending_faults, own_faults,     session_faults, NULL,
};

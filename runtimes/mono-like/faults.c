#include "mono-like/mono.h"
#include "mono-like/profiler.h"

const fault mono_faults[] = {
    {"verbose-at-level-4", "JitDoneVerbose is declared with level 4", .provider = PROFILER_PROVIDER,
     .event_id = 62, .edit_event = fault_make_informational},
    {0},
};

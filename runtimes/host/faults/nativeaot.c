// The faults of nativeaot-like.
#include "host/faults/fault.h"
#include "host/vm/knob.h"

#include <stdlib.h>

static void read_rate_in_hex(eventpipe_options *options)
{
    const char *digits = knob_get("DOTNET_", "EventPipeThreadSamplingRate");
    if (digits)
        options->sampling_interval_ns =
            strtoul(digits, NULL, 16) * KNOB_NANOSECONDS_PER_MILLISECOND;
}

static const fault own_faults[] = {
    {"sampling-rate-hex", "the sampling-rate knob is read in the wrong base",
     .edit_options = read_rate_in_hex},
    {0},
};

const fault *const fault_tables[] = {own_faults, command_faults, user_events_faults, NULL};

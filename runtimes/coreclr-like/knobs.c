// CoreCLR's knobs: DOTNET_ and then COMPlus_, every number in hex, and junk after it ignored.
#include "coreclr-like/knobs.h"

#include "host/vm/knob.h"

#include <errno.h>
#include <stdlib.h>

static const char *text(const char *name)
{
    const char *value = knob_get_nonempty("DOTNET_", name);
    return value ? value : knob_get_nonempty("COMPlus_", name);
}

static uint32_t number(const char *name, uint32_t fallback)
{
    const char *digits = text(name);
    if (!digits)
        return fallback;
    char *end = NULL;
    errno = 0;
    long long value = strtoll(digits, &end, 16);
    if (end == digits || errno == ERANGE || value > UINT32_MAX)
        return fallback;
    return (uint32_t)value; // a negative number wraps
}

void coreclr_read_knobs(eventpipe_options *options, eventpipe_file_session *startup)
{
    *startup = (eventpipe_file_session){
        .path = text("EventPipeOutputPath"),
        .providers = text("EventPipeConfig"),
        .buffer_mb = number("EventPipeCircularMB", 1024),
        .streaming = number("EventPipeOutputStreaming", 1) != 0,
    };
    uint32_t buffering = number("EventPipeBufferingMode", 0);
    options->startup_session = number("EnableEventPipe", 0) && buffering <= 1 ? startup : NULL;
    options->startup_session_blocks = buffering == 1;
    options->sampling_interval_ns =
        number("EventPipeThreadSamplingRate", 0) * KNOB_NANOSECONDS_PER_MILLISECOND;
    options->no_stacks = !number("EventPipeEnableStackwalk", 1);
    options->no_rundown = !number("EventPipeRundown", 1);
    options->no_server = !number("EnableDiagnostics", 1) || !number("EnableDiagnostics_IPC", 1);
    options->suspend_default_port = number("DefaultDiagnosticPortSuspend", 0) != 0;
    options->ports = text("DiagnosticPorts");
}

uint32_t coreclr_perf_map_type(void)
{
    return number("PerfMapEnabled", 0);
}

const char *coreclr_perf_map_folder(void)
{
    const char *folder = text("PerfMapJitDumpPath");
    return folder ? folder : "/tmp";
}

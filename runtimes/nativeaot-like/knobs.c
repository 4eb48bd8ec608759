// NativeAOT's knobs: DOTNET_ only, and a number is digits and nothing else. All are hex but the
// sampling rate. It does not read EventPipeRundown or EnableDiagnostics_IPC.
#include "nativeaot-like/knobs.h"

#include "host/vm/knob.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 16
};

static const char *text(const char *name)
{
    return knob_get_nonempty("DOTNET_", name);
}

static uint64_t number(const char *name, int base, uint64_t fallback)
{
    const char *digits = text(name);
    if (!digits)
        return fallback;
    size_t length = strspn(digits, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    return digits[length] || length > MAX_DIGITS ? fallback : strtoull(digits, NULL, base);
}

static bool flag(const char *name, bool fallback)
{
    return number(name, 16, fallback) != 0;
}

void nativeaot_read_knobs(eventpipe_options *options, eventpipe_file_session *startup)
{
    *startup = (eventpipe_file_session){
        .path = text("EventPipeOutputPath"),
        .providers = text("EventPipeConfig"),
        .buffer_mb = (uint32_t)number("EventPipeCircularMB", 16, 1),
        .streaming = flag("EventPipeOutputStreaming", false),
    };
    uint64_t buffering = number("EventPipeBufferingMode", 16, 0);
    options->startup_session = flag("EnableEventPipe", false) && buffering <= 1 ? startup : NULL;
    options->startup_session_blocks = buffering == 1;
    options->sampling_interval_ns =
        (uint32_t)number("EventPipeThreadSamplingRate", 10, 0) * KNOB_NANOSECONDS_PER_MILLISECOND;
    options->no_stacks = !flag("EventPipeEnableStackwalk", false);
    options->no_server = !flag("EnableDiagnostics", true);
    options->suspend_default_port = flag("DefaultDiagnosticPortSuspend", false);
    options->ports = text("DiagnosticPorts");
}

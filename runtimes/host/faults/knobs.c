// Faults in how the knobs are read.
#include "host/faults/fault.h"

#include <stdlib.h>

static void ignore_complus(void)
{
    unsetenv("COMPlus_EnableEventPipe");
    unsetenv("COMPlus_EventPipeOutputPath");
    unsetenv("COMPlus_EventPipeConfig");
}

static void prefer_complus(void)
{
    if (getenv("COMPlus_EnableEventPipe"))
        unsetenv("DOTNET_EnableEventPipe");
}

static void enable_if_set(void)
{
    if (getenv("DOTNET_EnableEventPipe"))
        setenv("DOTNET_EnableEventPipe", "1", 1);
}

// The library expands every `{pid}`, so this spoils all but the first.
static void expand_first_pid(void)
{
    char *path = getenv("DOTNET_EventPipeOutputPath");
    char *place = path ? strstr(path, "{pid}") : NULL;
    while (place && (place = strstr(place + 1, "{pid}")))
        *place = '(';
}

static void read_buffer_in_decimal(void)
{
    const char *digits = getenv("DOTNET_EventPipeCircularMB");
    if (!digits)
        return;
    char hex[20];
    snprintf(hex, sizeof hex, "%lx", strtoul(digits, NULL, 10));
    setenv("DOTNET_EventPipeCircularMB", hex, 1);
}

static void always_stream(void)
{
    unsetenv("DOTNET_EventPipeOutputStreaming");
}

static void never_stream(void)
{
    setenv("DOTNET_EventPipeOutputStreaming", "0", 1);
}

static void ignore_buffering_mode(void)
{
    unsetenv("DOTNET_EventPipeBufferingMode");
}

static void read_first_provider(void)
{
    char *providers = getenv("DOTNET_EventPipeConfig");
    if (providers)
        providers[strcspn(providers, ",")] = '\0';
}

static void default_to_runtime_events(void)
{
    setenv("DOTNET_EventPipeConfig", "Microsoft-Windows-DotNETRuntime:4c14fccbd:5", 0);
}

static void ignore_rundown(eventpipe_options *options)
{
    options->no_rundown = false;
}

static void ignore_stackwalk(eventpipe_options *options)
{
    options->no_stacks = false;
}

static void ignore_diagnostics(eventpipe_options *options)
{
    options->no_server = false;
}

const fault knob_faults[] = {
    {"complus-ignored", "the prefix COMPlus_ is not read", .edit_environment = ignore_complus},
    {"complus-wins", "COMPlus_ wins over DOTNET_", .edit_environment = prefer_complus},
    {"enable-if-set", "EnableEventPipe=0 turns tracing on", .edit_environment = enable_if_set},
    {"first-pid-only", "only the first {pid} of the output path is expanded",
     .edit_environment = expand_first_pid},
    {"buffer-knob-decimal", "EventPipeCircularMB is read in the wrong base",
     .edit_environment = read_buffer_in_decimal},
    {"always-streams", "EventPipeOutputStreaming=0 is ignored", .edit_environment = always_stream},
    {"never-streams", "a startup session writes nothing until it ends",
     .edit_environment = never_stream},
    {"buffering-knob-ignored", "EventPipeBufferingMode is not read",
     .edit_environment = ignore_buffering_mode},
    {"first-provider-only", "EventPipeConfig is read up to its first comma",
     .edit_environment = read_first_provider},
    {"defaults-lack-sampler", "the default providers do not include the sampler",
     .edit_environment = default_to_runtime_events},
    {"rundown-knob-ignored", "EventPipeRundown is not read", .edit_options = ignore_rundown},
    {"stackwalk-knob-ignored", "EventPipeEnableStackwalk is not read",
     .edit_options = ignore_stackwalk},
    {"diagnostics-knob-ignored", "EnableDiagnostics is not read",
     .edit_options = ignore_diagnostics},
    {0},
};

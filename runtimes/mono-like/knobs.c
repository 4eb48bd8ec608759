// Mono's knobs: DOTNET_ and then COMPlus_, in decimal. A knob that is set but holds no digits is
// 0 and not its default, and an empty one counts as set.
#include "mono-like/knobs.h"

#include "host/vm/knob.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text(const char *name)
{
    const char *value = knob_get("DOTNET_", name);
    return value ? value : knob_get("COMPlus_", name);
}

static uint32_t number(const char *digits, uint32_t fallback)
{
    return digits ? (uint32_t)strtoull(digits, NULL, 10) : fallback;
}

// The one knob that is read strictly.
static uint32_t sampling_rate(void)
{
    const char *digits = text("EventPipeThreadSamplingRate");
    if (!digits)
        return 0;
    char *end = NULL;
    unsigned long long value = strtoull(digits, &end, 10);
    return *end || value > UINT32_MAX ? 0 : (uint32_t)value;
}

void mono_read_knobs(const mono_diagnostics *diagnostics, eventpipe_options *options,
                     eventpipe_file_session *startup)
{
    *startup = (eventpipe_file_session){
        .path = text("EventPipeOutputPath"),
        .providers = text("EventPipeConfig"),
        .buffer_mb = number(text("EventPipeCircularMB"), 1),
        .streaming = number(text("EventPipeOutputStreaming"), 0) == 1,
    };
    options->startup_session = number(text("EnableEventPipe"), 0) == 1 ? startup : NULL;
    options->sampling_interval_ns = sampling_rate() * KNOB_NANOSECONDS_PER_MILLISECOND;
    options->no_stacks = !number(text("EventPipeEnableStackwalk"), 1);
    options->no_rundown = !number(text("EventPipeRundown"), 1);
    options->no_server = !number(text("EnableDiagnostics"), 1);
    options->suspend_default_port =
        number(knob_get("DOTNET_", "DefaultDiagnosticPortSuspend"), 0) != 0;
    options->tcp_ports = true; // as on phones
    options->ports = knob_get("DOTNET_", "DiagnosticPorts");
    if (!options->ports && diagnostics->ports[0])
        options->ports = diagnostics->ports;
}

// Moves past `word` if the text starts with it.
static bool take(const char **cursor, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*cursor, word, length) != 0)
        return false;
    *cursor += length;
    return true;
}

// A word that is not understood ends the list; what came before it stands.
static void read_profiler_words(mono_diagnostics *diagnostics, const char *cursor)
{
    do {
        if (take(&cursor, "enable"))
            diagnostics->profiler = true;
        else if (take(&cursor, "exception"))
            diagnostics->profiler = diagnostics->clauses = true;
        else if (take(&cursor, "disable"))
            diagnostics->profiler = false;
        else if (take(&cursor, "alloc"))
            diagnostics->profiler = diagnostics->allocations = true;
        else
            return;
    } while (take(&cursor, ","));
}

void mono_read_diagnostics(mono_diagnostics *diagnostics)
{
    *diagnostics = (mono_diagnostics){0};
    const char *cursor = getenv("MONO_DIAGNOSTICS");
    while (cursor && *cursor) {
        if (take(&cursor, "--diagnostic-mono-profiler=")) {
            read_profiler_words(diagnostics, cursor);
        } else if (take(&cursor, "--diagnostic-mono-profiler-callspec=")) {
            snprintf(diagnostics->calls, sizeof diagnostics->calls, "%.*s",
                     (int)strcspn(cursor, " "), cursor);
        } else if (take(&cursor, "--diagnostic-ports=")) {
            snprintf(diagnostics->ports, sizeof diagnostics->ports, "%.*s",
                     (int)strcspn(cursor, " "), cursor);
        }
        cursor += strcspn(cursor, " ");
        cursor += strspn(cursor, " ");
    }
}

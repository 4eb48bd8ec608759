// The same settings as each host reads them. Each row ends with CoreCLR's, NativeAOT's and Mono's
// reading.
#include "coreclr-like/knobs.h"
#include "mono-like/knobs.h"
#include "nativeaot-like/knobs.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

TestSuite(knobs, .timeout = 120);

enum {
    CORECLR,
    NATIVEAOT,
    MONO,
    HOSTS
};

typedef struct {
    const char *dotnet; // the value under DOTNET_, or NULL
    const char *complus;
    uint64_t expected[HOSTS];
} row;

static eventpipe_options options;
static eventpipe_file_session startup;
static mono_diagnostics diagnostics;

static void read_as(int host)
{
    options = (eventpipe_options){0};
    mono_read_diagnostics(&diagnostics);
    if (host == CORECLR)
        coreclr_read_knobs(&options, &startup);
    else if (host == NATIVEAOT)
        nativeaot_read_knobs(&options, &startup);
    else
        mono_read_knobs(&diagnostics, &options, &startup);
}

static void set(const char *prefix, const char *knob, const char *value)
{
    char name[100];
    snprintf(name, sizeof name, "%s%s", prefix, knob);
    cr_assert_eq(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

#define EXPECT_ROWS(knob, reading, ...)                                                            \
    do {                                                                                           \
        const row rows[] = {__VA_ARGS__};                                                          \
        for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {                                \
            set("DOTNET_", knob, rows[i].dotnet);                                                  \
            set("COMPlus_", knob, rows[i].complus);                                                \
            for (int host = 0; host < HOSTS; host++) {                                             \
                read_as(host);                                                                     \
                cr_expect_eq((uint64_t)(reading), rows[i].expected[host], "row %zu, host %d", i,   \
                             host);                                                                \
            }                                                                                      \
        }                                                                                          \
    } while (0)

// clang-format off
Test(knobs, sampling_rate)
{
    EXPECT_ROWS("EventPipeThreadSamplingRate", options.sampling_interval_ns / 1000000,
                {NULL, NULL, {0, 0, 0}},
                {"10", NULL, {16, 10, 10}},
                {"50", NULL, {80, 50, 50}},
                {"0x32", NULL, {50, 0, 0}},
                {"a", NULL, {10, 0, 0}},
                {"10ms", NULL, {16, 0, 0}},
                {" 10", NULL, {16, 0, 10}},
                {"+10", NULL, {16, 0, 10}},
                {"-1", NULL, {4294967295, 0, 0}},
                {"4294967306", NULL, {0, 10, 0}},
                {"0000000000000010", NULL, {16, 10, 10}},
                {"00000000000000010", NULL, {16, 0, 10}},
                {NULL, "10", {16, 0, 10}},
                {"8", "10", {8, 8, 8}},
                {"", "10", {16, 0, 0}},
                {"junk", "10", {0, 0, 0}});
}

Test(knobs, buffer_size)
{
    EXPECT_ROWS("EventPipeCircularMB", startup.buffer_mb,
                {NULL, NULL, {1024, 1, 1}},
                {"junk", NULL, {1024, 1, 0}},
                {"0", NULL, {0, 0, 0}},
                {"100", NULL, {256, 256, 100}});
}

Test(knobs, startup_session)
{
    EXPECT_ROWS("EnableEventPipe", options.startup_session == &startup,
                {NULL, NULL, {false, false, false}},
                {"0", NULL, {false, false, false}},
                {"1", NULL, {true, true, true}},
                {"2", NULL, {true, true, false}},
                {"false", NULL, {true, false, false}},
                {"100000000", NULL, {false, true, false}},
                {NULL, "1", {true, false, true}});
}

Test(knobs, streaming)
{
    EXPECT_ROWS("EventPipeOutputStreaming", startup.streaming,
                {NULL, NULL, {true, false, false}},
                {"0", NULL, {false, false, false}},
                {"1", NULL, {true, true, true}},
                {"2", NULL, {true, true, false}});
}

Test(knobs, diagnostics_server)
{
    EXPECT_ROWS("EnableDiagnostics", !options.no_server,
                {"0", NULL, {false, false, false}},
                {"true", NULL, {true, true, false}},
                {"", NULL, {true, true, false}},
                {NULL, NULL, {true, true, true}});
    EXPECT_ROWS("EnableDiagnostics_IPC", !options.no_server,
                {"0", NULL, {false, true, true}});
}

Test(knobs, rundown)
{
    EXPECT_ROWS("EventPipeRundown", !options.no_rundown,
                {NULL, NULL, {true, true, true}},
                {"0", NULL, {false, true, false}},
                {"true", NULL, {true, true, false}});
}

Test(knobs, stacks)
{
    EXPECT_ROWS("EventPipeEnableStackwalk", !options.no_stacks,
                {NULL, NULL, {true, false, true}},
                {"0", NULL, {false, false, false}},
                {"1", NULL, {true, true, true}});
}

Test(knobs, output_path)
{
    EXPECT_ROWS("EventPipeOutputPath", startup.path != NULL,
                {"", NULL, {false, false, true}},
                {NULL, "a", {true, false, true}});
}

Test(knobs, ports)
{
    EXPECT_ROWS("DiagnosticPorts", options.ports != NULL,
                {"a", NULL, {true, true, true}},
                {NULL, "a", {true, false, false}});
    EXPECT_ROWS("DefaultDiagnosticPortSuspend", options.suspend_default_port,
                {"2", NULL, {true, true, true}},
                {NULL, "1", {true, false, false}});
}
// clang-format on

static void read_mono(const char *text)
{
    set("MONO_", "DIAGNOSTICS", text);
    read_as(MONO);
}

Test(knobs, mono_diagnostics_switches_the_profiler)
{
    read_mono(NULL);
    cr_expect_not(diagnostics.profiler);
    read_mono("--other --diagnostic-mono-profiler=enable");
    cr_expect(diagnostics.profiler && !diagnostics.allocations && !diagnostics.calls[0]);
    read_mono("--diagnostic-mono-profiler=alloc,nonsense,disable");
    cr_expect(diagnostics.profiler && diagnostics.allocations);
    read_mono("--diagnostic-mono-profiler=exception --diagnostic-mono-profiler-callspec=all");
    cr_expect(diagnostics.profiler && diagnostics.clauses);
    cr_expect_str_eq(diagnostics.calls, "all");
    read_mono("--diagnostic-mono-profiler=enable,disable");
    cr_expect_not(diagnostics.profiler);
}

Test(knobs, mono_diagnostics_ports_lose_to_the_variable)
{
    read_mono("--diagnostic-ports=a,nosuspend --diagnostic-mono-profiler=enable");
    cr_expect_str_eq(options.ports, "a,nosuspend");
    set("DOTNET_", "DiagnosticPorts", "b");
    read_as(MONO);
    cr_expect_str_eq(options.ports, "b");
}

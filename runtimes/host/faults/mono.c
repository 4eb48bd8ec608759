// The faults of mono-like.
#include "host/faults/fault.h"
#include "mono-like/profiler.h"
#include "mono-like/sampling.h"

#include <stdlib.h>

enum {
    JIT_ARGUMENTS_OFFSET = 24,
    PACKED_ARGUMENT_SIZE = 9,
};

static void switch_profiler_on(void)
{
    setenv("MONO_DIAGNOSTICS", "--diagnostic-mono-profiler=enable", 1);
}

static void ignore_diagnostics(void)
{
    unsetenv("MONO_DIAGNOSTICS");
}

// Writes the arguments as C would lay out a struct of a byte and a 64-bit number.
static unsigned pad_arguments(eventpipe_payload *payload)
{
    EVENTPIPE_PAYLOAD(padded, FAULT_PAYLOAD_SLACK);
    for (size_t at = JIT_ARGUMENTS_OFFSET; at < payload->size; at += PACKED_ARGUMENT_SIZE) {
        eventpipe_put_u64(&padded, payload->bytes[at]);
        eventpipe_put_u64(&padded, fault_get_field(payload, at + 1, 8));
    }
    payload->size = JIT_ARGUMENTS_OFFSET;
    eventpipe_put_bytes(payload, padded.bytes, padded.size);
    return 1;
}

static void take_hertz_for_interval(fault_sampling *settings)
{
    if (settings->interval_ns > 0)
        settings->interval_ns = UINT64_C(1000000000) / settings->interval_ns * 1000;
}

static void use_real_time(fault_sampling *settings)
{
    if (settings->clock == EVENTPIPE_SAMPLE_PROCESS_TIME)
        settings->clock = EVENTPIPE_SAMPLE_REAL_TIME;
}

static bool profilers_are_alike;

static void confuse_profilers(void)
{
    profilers_are_alike = true;
}

WRAP(sampling_set);
bool wrap_sampling_set(sampling_control *self, uint32_t profiler, sampling_settings settings)
{
    return real_sampling_set(self, profilers_are_alike ? self->owner : profiler, settings);
}

#define PROFILER_EVENT(id) .provider = PROFILER_PROVIDER, .event_id = (id)

static const fault own_faults[] = {
    {"profiler-always-on", "the profiler provider works without MONO_DIAGNOSTICS",
     .edit_environment = switch_profiler_on},
    {"mono-diagnostics-ignored", "MONO_DIAGNOSTICS is not read",
     .edit_environment = ignore_diagnostics},
    {"verbose-at-level-4", "JitDoneVerbose is declared with level 4", PROFILER_EVENT(62),
     .edit_event = fault_make_informational},
    {"class-loading-at-level-4", "ClassLoading is declared with level 4", PROFILER_EVENT(14),
     .edit_event = fault_make_informational},
    {"jit-begin-without-keyword", "JitBegin is declared with no keyword", PROFILER_EVENT(8),
     .edit_event = fault_clear_keywords},
    {"stray-instance-id", "JitBegin ends with a ClrInstanceID", PROFILER_EVENT(8),
     .edit_payload = fault_append_instance_id},
    {"generic-arguments-padded", "JitDone's generic arguments take 16 bytes each, not 9",
     PROFILER_EVENT(10), .edit_payload = pad_arguments},
    {"hertz-as-microseconds", "the sampling frequency is taken for an interval",
     .edit_sampling = take_hertz_for_interval},
    {"process-time-as-real", "process-time sampling goes on while all is idle",
     .edit_sampling = use_real_time},
    {"sampling-has-no-owner", "any profiler may change the sampling mode",
     .after_start = confuse_profilers},
    {0},
};

const fault *const fault_tables[] = {own_faults, port_faults, NULL};

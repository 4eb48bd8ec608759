// Faults in the sampler's timing, in its samples, and in the suspensions that it shares with
// collections.
#include "host/clr/clr.h"
#include "host/faults/fault.h"
#include "host/vm/sample.h"

#include <unistd.h>

#define SAMPLE_PROVIDER "Microsoft-DotNETCore-SampleProfiler"

enum {
    MILLISECOND = 1000000,
    HEADER_SIZE = 102,
    HEADER_INTERVAL_OFFSET = 97,
    REASON_OFFSET = 0,
    COUNT_OFFSET = 4,
};

static uint64_t stated_interval_ns;

static ssize_t write_stated_interval(eventpipe_channel channel, int descriptor, const void *bytes,
                                     size_t size)
{
    if (channel != EVENTPIPE_CHANNEL_TRACE || size != HEADER_SIZE || memcmp(bytes, "Net", 3) != 0)
        return write(descriptor, bytes, size);
    EVENTPIPE_PAYLOAD(header, HEADER_SIZE);
    eventpipe_put_bytes(&header, bytes, size);
    fault_set_field(&header, HEADER_INTERVAL_OFFSET, 4, stated_interval_ns);
    return write(descriptor, header.bytes, size);
}

// Keeps the right interval in the trace header, so that only timing can show the fault.
static uint64_t state_interval(eventpipe_options *options)
{
    stated_interval_ns =
        options->sampling_interval_ns ? options->sampling_interval_ns : MILLISECOND;
    options->system.write = write_stated_interval;
    return stated_interval_ns;
}

static void sleep_twice(eventpipe_options *options)
{
    options->sampling_interval_ns = state_interval(options) * 2;
}

static void sleep_half(eventpipe_options *options)
{
    options->sampling_interval_ns = state_interval(options) / 2;
}

static void spin_if_long(eventpipe_options *options)
{
    if (state_interval(options) >= 1000 * MILLISECOND)
        options->sampling_interval_ns = 1;
}

static void ignore_rate(eventpipe_options *options)
{
    options->sampling_interval_ns = 0;
}

static void default_to_ten(eventpipe_options *options)
{
    if (options->sampling_interval_ns == 0)
        options->sampling_interval_ns = 10 * MILLISECOND;
}

static void start_hidden_session(void)
{
    eventpipe_file_session hidden = {.path = "/dev/null", .providers = SAMPLE_PROVIDER};
    uint64_t id = 0;
    eventpipe_session_start(&hidden, &id);
}

static void stop_for_good(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (!change->starting)
        eventpipe_sampler_configure(EVENTPIPE_SAMPLE_NEVER, 0);
}

static void watch_for_a_stop(void)
{
    eventpipe_provider_register(SAMPLE_PROVIDER, NULL, 0, stop_for_good, NULL);
}

static bool make_external(sample *taken)
{
    taken->type = EVENTPIPE_SAMPLE_EXTERNAL;
    return true;
}

static bool make_managed(sample *taken)
{
    taken->type = EVENTPIPE_SAMPLE_MANAGED;
    return true;
}

static bool keep_main_thread(sample *taken)
{
    return taken->thread_id == (uint64_t)getpid();
}

static bool name_the_sampler(sample *taken)
{
    taken->thread_id = eventpipe_thread_id();
    return true;
}

static bool keep_64_frames(sample *taken)
{
    if (taken->frame_count > 64)
        taken->frame_count = 64;
    return true;
}

static bool reverse_frames(sample *taken)
{
    sample original = *taken;
    for (size_t i = 0; i < taken->frame_count; i++)
        taken->frames[i] = original.frames[taken->frame_count - 1 - i];
    return true;
}

static bool has_reason(const eventpipe_payload *payload, clr_suspend_reason reason)
{
    return fault_get_field(payload, REASON_OFFSET, 4) == reason;
}

static unsigned count_by_two(eventpipe_payload *payload)
{
    if (has_reason(payload, CLR_SUSPEND_GC))
        fault_set_field(payload, COUNT_OFFSET, 4, fault_get_field(payload, COUNT_OFFSET, 4) * 2);
    return 1;
}

static unsigned always_count(eventpipe_payload *payload)
{
    fault_set_field(payload, COUNT_OFFSET, 4, gc_count());
    return 1;
}

static unsigned report_gc_reason(eventpipe_payload *payload)
{
    if (has_reason(payload, CLR_SUSPEND_OTHER))
        fault_set_field(payload, REASON_OFFSET, 4, CLR_SUSPEND_GC);
    return 1;
}

#define SUSPEND_BEGIN .provider = CLR_PROVIDER, .event_id = 9

const fault sampler_faults[] = {
    {"sampler-sleeps-twice", "the sampler sleeps twice the interval that the header states",
     .edit_options = sleep_twice},
    {"sampler-sleeps-half", "the sampler sleeps half the interval that the header states",
     .edit_options = sleep_half},
    {"sampler-spins", "the sampler does not sleep if the interval is a second or more",
     .edit_options = spin_if_long},
    {"sampling-rate-ignored", "the sampling-rate knob is not read", .edit_options = ignore_rate},
    {"sampling-default-10ms", "the default interval is 10 ms", .edit_options = default_to_ten},
    {"sampler-always-on", "the sampler runs though no session asks for it",
     .after_start = start_hidden_session},
    {"sampler-stops-with-first", "the first session to end stops the sampler for good",
     .after_start = watch_for_a_stop},
    {"samples-all-external", "a running thread is sampled as External",
     .edit_sample = make_external},
    {"samples-all-managed", "a blocked thread is sampled as Managed", .edit_sample = make_managed},
    {"samples-main-thread-only", "only the main thread is sampled",
     .edit_sample = keep_main_thread},
    {"samples-name-the-sampler", "samples carry the sampler's thread id",
     .edit_sample = name_the_sampler},
    {"sample-stack-64", "a sampled stack is cut at 64 frames", .edit_sample = keep_64_frames},
    {"sample-stack-reversed", "a sampled stack has its outermost frame first",
     .edit_sample = reverse_frames},
    {"gc-count-by-two", "each collection raises the suspension Count by 2", SUSPEND_BEGIN,
     .edit_payload = count_by_two},
    {"non-gc-count", "a suspension that is not for a collection has the GC count, not 0xFFFFFFFF",
     SUSPEND_BEGIN, .edit_payload = always_count},
    {"sampler-reason-gc", "the sampler's suspensions give the reason SuspendForGC", SUSPEND_BEGIN,
     .edit_payload = report_gc_reason},
    {"no-restart-end", "a suspension lacks its last event, GCRestartEEEnd",
     .provider = CLR_PROVIDER, .event_id = 3, .edit_payload = fault_drop_event},
    {0},
};

#include "mono-like/sampling.h"

#include <criterion/criterion.h>

TestSuite(sampling, .timeout = 120);

static eventpipe_sample_clock applied_clock;
static uint64_t applied_interval_ns;

static void record(eventpipe_sample_clock clock, uint64_t interval_ns)
{
    applied_clock = clock;
    applied_interval_ns = interval_ns;
}

static sampling_control control = SAMPLING_CONTROL(record);

static bool set(uint32_t profiler, sampling_mode mode, uint32_t hertz)
{
    return sampling_set(&control, profiler, (sampling_settings){mode, hertz});
}

static void expect_get(uint32_t profiler, bool owner, sampling_mode mode, uint32_t hertz)
{
    sampling_settings settings;
    cr_expect_eq(sampling_get(&control, profiler, &settings), owner);
    cr_expect_eq(settings.mode, mode);
    cr_expect_eq(settings.hertz, hertz);
}

// The expected answers are those of Mono 6.8's mono_profiler_*_sampl* functions to the same calls.
Test(sampling, the_first_to_enable_it_owns_it)
{
    expect_get(1, false, SAMPLING_NONE, 0);
    cr_expect_not(set(1, SAMPLING_PROCESS_TIME, 50));
    sampling_enable(&control, 1);
    expect_get(1, true, SAMPLING_NONE, 100);
    sampling_enable(&control, 2);
    expect_get(2, false, SAMPLING_NONE, 100);
    cr_expect_not(set(2, SAMPLING_REAL_TIME, 50));
    expect_get(1, true, SAMPLING_NONE, 100);
    cr_expect(set(1, SAMPLING_REAL_TIME, UINT32_MAX));
    expect_get(1, true, SAMPLING_REAL_TIME, UINT32_MAX);
    expect_get(2, false, SAMPLING_REAL_TIME, UINT32_MAX);
    cr_expect(set(1, SAMPLING_PROCESS_TIME, 0));
    sampling_enable(&control, 1);
    expect_get(1, true, SAMPLING_PROCESS_TIME, 0);
}

Test(sampling, hertz_become_an_interval_on_the_clock_of_the_mode)
{
    sampling_enable(&control, 1);
    cr_expect_eq(applied_clock, EVENTPIPE_SAMPLE_NEVER);
    set(1, SAMPLING_REAL_TIME, 200);
    cr_expect(applied_clock == EVENTPIPE_SAMPLE_REAL_TIME && applied_interval_ns == 5000000);
    set(1, SAMPLING_PROCESS_TIME, 1);
    cr_expect(applied_clock == EVENTPIPE_SAMPLE_PROCESS_TIME && applied_interval_ns == 1000000000);
    set(2, SAMPLING_NONE, 1);
    cr_expect_eq(applied_clock, EVENTPIPE_SAMPLE_PROCESS_TIME);
}

Test(sampling, extreme_frequencies_neither_spin_nor_divide_by_zero)
{
    sampling_enable(&control, 1);
    set(1, SAMPLING_REAL_TIME, UINT32_MAX);
    cr_expect_eq(applied_interval_ns, 100000);
    set(1, SAMPLING_REAL_TIME, 0);
    cr_expect_eq(applied_clock, EVENTPIPE_SAMPLE_NEVER);
}

enum {
    CHANGES = 200000
};

static void *alternate(void *unused)
{
    for (int i = 0; i < CHANGES; i++) {
        set(1, SAMPLING_REAL_TIME, 0xFFFF0000);
        set(1, SAMPLING_PROCESS_TIME, 0x0000FFFF);
    }
    return unused;
}

Test(sampling, a_reader_never_sees_half_of_a_change)
{
    sampling_enable(&control, 1);
    set(1, SAMPLING_PROCESS_TIME, 0x0000FFFF);
    pthread_t writer;
    cr_assert_eq(pthread_create(&writer, NULL, alternate, NULL), 0);
    int torn = 0;
    for (int i = 0; i < CHANGES; i++) {
        sampling_settings seen;
        sampling_get(&control, 2, &seen);
        torn += seen.hertz != (seen.mode == SAMPLING_REAL_TIME ? 0xFFFF0000 : 0x0000FFFF);
    }
    pthread_join(writer, NULL);
    cr_assert_eq(torn, 0);
}

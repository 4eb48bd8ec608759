#include "check/test_verdict.h"

TestSuite(interval, .timeout = 120);

#define EVERY_2_MS "interval: {of: T/Tick, ms: 2}"
#define EVERY_50_MS "interval: {of: T/Tick, ms: 50, header: false}"
#define TOO_SLOW "Tick gap=80 times=21"
#define TOO_FEW "Mark s=steps.begin; Tick; Mark s=steps.end gap=2000"

static const struct setting idle = {.wake_delays = {.watched_ms = 1000}};
static const struct setting loaded = {.wake_delays = {(const double[]){100, 100, 100}, 3, 1000}};

Test(interval, on_an_idle_machine)
{
    static const struct trial trials[] = {
        {EVERY_2_MS, "Tick gap=2 times=20", "pass"},
        {EVERY_50_MS, "Tick gap=45.5 times=20", "pass"},
        {EVERY_50_MS, "Tick gap=57.5 times=20", "pass"},
        {EVERY_50_MS, "Tick gap=44.5 times=20", "fail: interval: measured 44 ms"},
        {EVERY_50_MS, "Tick gap=58.5 times=20", "fail: interval: measured 58 ms"},
        {EVERY_50_MS, TOO_SLOW,
         "fail: interval: measured 80 ms (10th percentile of 20 intervals; median 80 ms); the "
         "trace header "
         "says "
         "2 ms"},
        {EVERY_50_MS, TOO_FEW, "fail: interval: measured no interval in 2001 ms"},
        {EVERY_50_MS, "Tick gap=50 times=5", "inconclusive"},
        {EVERY_50_MS, "Tick gap=50 times=6", "pass"},
    };
    assert_trials_of(trials, COUNT_OF(trials), idle);
}

Test(interval, the_header_must_agree_whatever_the_load)
{
    assert_trial(
        (struct trial){"interval: {of: T/Tick, ms: 50}", "Tick gap=50 times=20",
                       "fail: interval: measured 50 ms (10th percentile of 19 intervals; median "
                       "50 ms); the trace header says 2 ms"},
        loaded);
}

Test(interval, load_explains_long_gaps_and_never_short_ones)
{
    static const struct trial trials[] = {
        {EVERY_50_MS, "Tick gap=50 times=6; Tick gap=300 times=15", "pass"},
        {EVERY_50_MS, TOO_SLOW, "inconclusive: measured 80 ms"},
        {EVERY_50_MS, TOO_FEW, "inconclusive: measured no interval"},
        {EVERY_50_MS, "Tick gap=1 times=20", "fail: interval: measured 1 ms"},
        {EVERY_50_MS, "Tick gap=1 times=6; Tick gap=50 times=15", "inconclusive"},
    };
    assert_trials_of(trials, COUNT_OF(trials), loaded);
}

Test(interval, delays_too_short_for_the_excess_explain_nothing)
{
    double delays[100];
    for (size_t i = 0; i < COUNT_OF(delays); i++)
        delays[i] = 5;
    assert_trial((struct trial){EVERY_50_MS, TOO_SLOW, "fail"},
                 (struct setting){.wake_delays = {delays, COUNT_OF(delays), 1000}});
}

Test(interval, long_gaps_prove_nothing_on_a_slow_or_unwatched_machine)
{
    struct trial trial = {EVERY_50_MS, TOO_SLOW, "inconclusive"};
    assert_trial(trial, (struct setting){.wake_delays = idle.wake_delays, .is_slow_machine = true});
    assert_trial(trial, (struct setting){0});
}

Test(interval, gaps_are_taken_within_each_thread)
{
    const char *events = "";
    for (int tick = 0; tick < 10; tick++)
        events = arena_format(&test_arena, "%sTick gap=49; Tick gap=1 thread=2;", events);
    assert_trial((struct trial){EVERY_50_MS, events, "pass"}, idle);
}

Test(interval, a_lower_bound)
{
    static const char check[] = "interval: {of: T/Tick, at-least-ms: 50}";
    static const struct trial trials[] = {
        {check, "Tick", "pass"},
        {check, "Tick gap=500 times=20", "pass"},
        {check, "Tick gap=10 times=3", "fail: interval: measured 10 ms"},
    };
    assert_trials_of(trials, COUNT_OF(trials), idle);
}

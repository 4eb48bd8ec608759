#include "check/test_verdict.h"

TestSuite(pairs, .timeout = 120);

#define PAIRS(keys) "pairs: {start: T/Start, stop: T/Stop, " keys "}"

Test(pairs, nested_on_each_thread)
{
    static const struct trial trials[] = {
        {PAIRS("by: n, count: 3, depth: 2"),
         "Start n=1; Start n=3 thread=2; Start n=2; Stop n=2; Stop n=1; Stop n=3 thread=2", "pass"},
        {PAIRS("by: n"), "Start n=1; Start n=2; Stop n=1; Stop n=2",
         "fail: pairs: n is 1 in Stop, but 2 in its start event Start"},
        {PAIRS(""), "Start; Start; Stop", "fail: pairs: Start has no stop event"},
        {PAIRS(""), "Start; Stop; Stop", "fail: pairs: Stop has no start event"},
        {PAIRS(""), "Start; Stop thread=2", "fail: pairs: Stop has no start event"},
        {PAIRS("same: [s]"), "Start s=a; Stop s=a", "pass"},
        {PAIRS("same: [s]"), "Start s=a; Stop s=b", "fail: pairs: s is \"b\" in Stop"},
        {PAIRS("by: x"), "Start; Stop", "fail: pairs: Start has no field 'x'"},
        {PAIRS("count: 2"), "Start; Stop", "fail: pairs: number of pairs: 1"},
        {PAIRS("depth: 2"), "Start; Stop; Start; Stop", "fail: pairs: nesting depth: 1"},
    };
    assert_trials(trials);
}

Test(pairs, by_activity)
{
    static const char check[] = PAIRS("by: $activity, inner: T/Tick");
    static const struct trial trials[] = {
        {check,
         "Start activity=1; Start activity=2 related=1; Tick activity=2; Stop activity=2;"
         "Tick activity=1; Stop activity=1",
         "pass"},
        {check, "Start; Stop", "fail: pairs: Start has no activity id"},
        {check,
         "Start activity=1; Stop activity=1; Start activity=1 thread=2; Stop activity=1 thread=2",
         "fail: pairs: $activity is 01010101-0101-0101-0101-010101010101 in more than one"},
        {check, "Start activity=1; Start activity=2; Stop activity=2; Stop activity=1",
         "fail: pairs: $related is none in a nested Start"},
        {check, "Start activity=1; Tick; Stop activity=1",
         "fail: pairs: $activity is none in Tick"},
        {check, "Start activity=1; Stop activity=1; Tick activity=1",
         "fail: pairs: Tick has no start event"},
    };
    assert_trials(trials);
}

Test(pairs, overlapping_across_threads)
{
    static const char by_n[] = PAIRS("by: n, nested: false");
    static const char by_id[] = PAIRS("by: $activity, nested: false");
    static const struct trial trials[] = {
        {by_n, "Start n=1; Start n=2; Stop n=1 thread=2; Stop n=2; Start n=1; Stop n=1", "pass"},
        {by_n, "Start n=1 times=2; Stop n=1",
         "fail: pairs: n is 1 in Start, but the previous start"},
        {by_n, "Start n=1; Stop n=2", "fail: pairs: n is 2 in Stop, which has no start event"},
        {by_n, "Start n=1; Start n=2; Stop n=1",
         "fail: pairs: n is 2 in Start, which has no stop event"},
        {by_id, "Start activity=1; Start activity=2; Stop activity=1; Stop activity=2", "pass"},
        {by_id, "Start; Stop", "fail: pairs: Start has no activity id"},
        {by_id, "Start activity=1; Stop activity=1; Start activity=1; Stop activity=1",
         "fail: pairs: $activity is 01"},
    };
    assert_trials(trials);
}

Test(pairs, draws_a_timeline_of_bounded_size)
{
    struct trial trial = {PAIRS("label: s"), "Start s=load times=300; Stop times=300", NULL};
    const struct result *result = test_result(trial, (struct setting){0});
    const struct span *innermost = result->timeline.items;
    cr_assert_eq(result->timeline.count, 200);
    cr_assert_str_eq(innermost->thread, "1");
    cr_assert_str_eq(innermost->label, "load");
    cr_assert(innermost->depth == 299 && innermost->start_ms == 300 && innermost->end_ms == 301);
}

Test(pairs, inner_events_belong_to_a_pair_that_is_open_on_any_thread)
{
    static const struct trial trials[] = {
        {PAIRS("by: n, nested: false, inner: T/Tick, count: 2"),
         "Start n=1; Start n=2; Tick n=1 thread=2; Stop n=1 thread=3; Tick n=2; Stop n=2", "pass"},
        {PAIRS("by: n, nested: false, inner: T/Tick"), "Start n=1; Stop n=1; Tick n=1",
         "fail: pairs: n is 1 in Tick, which has no start event"},
    };
    assert_trials(trials);
}

Test(pairs, events_are_taken_in_time_order_however_they_were_written)
{
    static const struct trial trials[] = {
        {PAIRS("by: n, nested: false"),
         "Stop n=1 gap=9000; Tick times=3000; Start n=1 thread=2 gap=-11000", "pass"},
    };
    assert_trials(trials);
}

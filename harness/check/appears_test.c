#include "check/test_verdict.h"

TestSuite(appears, .timeout = 120);

#define APPEARS(keys) "appears: {of: T/Stop, " keys "}"

Test(appears, each_value_is_in_some_other_event)
{
    static const struct trial trials[] = {
        {APPEARS("field: n, in: T/Start"), "Start n=1; Start n=2; Stop n=2; Stop n=2", "pass"},
        {APPEARS("field: n, in: T/Start"), "Start n=1; Stop n=1; Stop n=-1",
         "fail: appears: n is -1 in Stop, which is not among the 1 values"},
        {APPEARS("field: n, in: T/Start"), "Start n=1", "fail: appears: 0 matching events"},
        {APPEARS("field: n, in: {of: T/Start, where: {s: a}}"), "Start n=1; Stop n=1", "fail"},
        {APPEARS("field: n, in: {of: T/Start, field: $thread}"), "Start thread=3; Stop n=3",
         "pass"},
        {APPEARS("field: n, in: {of: T/Start, field: s}"), "Start s=3; Stop n=3", "fail"},
        {APPEARS("field: n, in: {of: T/Start, field: m}"), "Start; Stop",
         "fail: appears: Start has no field 'm'"},
        {APPEARS("field: $related, in: {of: T/Start, field: $activity}"),
         "Start activity=4; Stop related=4", "pass"},
    };
    assert_trials(trials);
}

Test(appears, several_fields_match_in_one_event)
{
    static const struct trial trials[] = {
        {APPEARS("field: [n, s], in: T/Start"), "Start n=1 s=a; Stop n=1 s=a", "pass"},
        {APPEARS("field: [n, s], in: T/Start"), "Start n=1 s=b; Start n=2 s=a; Stop n=1 s=a",
         "fail"},
    };
    assert_trials(trials);
}

Test(appears, the_other_event_may_have_to_come_first)
{
    static const struct trial trials[] = {
        {APPEARS("field: n, in: T/Start"), "Stop n=1; Start n=1", "pass"},
        {APPEARS("field: n, in: T/Start, earlier: true"), "Start n=1; Stop n=1; Start n=1", "pass"},
        {APPEARS("field: n, in: T/Start, earlier: true"), "Stop n=1; Start n=1",
         "fail: appears: n is 1 in Stop, but the matching event comes later"},
    };
    assert_trials(trials);
}

#include "check/context.h"
#include "check/test_verdict.h"

TestSuite(check, .timeout = 120);

Test(check, selecting)
{
    static const char events[] =
        "Tick n=1; Mark s=steps.begin; Tick n=2; Mark s=work.begin; Tick n=3;"
        "Start n=4 thread=2; Mark s=work.end; Mark s=steps.end; Tick n=5";
    static const struct trial trials[] = {
        {"values: {of: '*', field: n, are: [2, 3, 4]}", events, "pass"},
        {"values: {of: '*', field: n, are: [3, 4], during: work}", events, "pass"},
        {"values: {of: t/*, field: n, are: [1, 2, 3, 4, 5], during: trace}", events, "pass"},
        {"values: {of: '*', field: n, are: [2, 3], thread: agent}", events, "pass"},
        {"values: {of: '*', field: n, are: [4], thread: other}", events, "pass"},
        {"values: {of: [T/1, T/Stop], field: n, are: [4]}", events, "pass"},
        {"values: {of: T/Tick, field: n, are: [3], where: {n: {min: 3}}}", events, "pass"},
        {"absent: {of: T/Tick, where: {N: 1}}", events,
         "fail: absent: Tick has no field 'N'; did you mean 'n'?"},
        {"absent: T/Stop", "Mark s=steps.begin; Tick",
         "fail: trace.markers: steps.end is not among"},
        {"absent: {of: T/Stop, during: work}", "Tick",
         "fail: trace.markers: work.begin is not among"},
    };
    assert_trials(trials);
}

Test(check, selecting_nothing_fails)
{
    static const struct trial trials[] = {
        {"count: {of: T/Stop, max: 5}", "Tick", "fail: count: 0"},
        {"count: {of: T/Stop, equals: 1, per: thread}", "Tick", "fail: count: 0"},
        {"count: {of: T/Stop, same-as: T/Start}", "Tick", "fail: count: 0 and 0 events"},
        {"fields: {of: T/Stop, are: {n: 1}}", "Tick", "fail: fields: 0 matching events"},
        {"order: {events: [T/Stop], mode: cycle}", "Tick", "fail: order: 0 matching events"},
        {"increasing: {of: T/Stop, field: n}", "Tick", "fail: increasing: 0 matching events"},
        {"pairs: {start: T/Start, stop: T/Stop}", "Tick", "fail: pairs: 0 matching events"},
        {"share: {of: T/Stop, having: {n: 1}, max: 0.5}", "Tick", "fail: share: 0 matching events"},
        {"stack: {of: T/Stop, frames: 0}", "Tick", "fail: stack: 0 matching events"},
        {"interval: {of: T/Stop, ms: 2}", "Tick", "fail: interval: 0 matching events"},
        {"golden: {name: g, of: T/Stop}", "Tick", "fail: golden: 0 matching events"},
    };
    assert_trials(trials);
}

Test(check, count_and_absent)
{
    static const struct trial trials[] = {
        {"count: {of: T/Tick, equals: 2}", "Tick; Stop; Tick", "pass"},
        {"count: {of: T/Tick, equals: 2}", "Tick", "fail: count: 1"},
        {"count: {of: T/Tick, equals: 2}", "Tick times=3", "fail: count: 3"},
        {"count: {of: T/Tick, equals: 0}", "Stop", "pass"},
        {"count: {of: T/Tick, min: 2, max: 3}", "Tick times=3", "pass"},
        {"count: {of: T/Tick, equals: 1, per: thread}", "Tick; Tick thread=2", "pass"},
        {"count: {of: T/Tick, equals: 1, per: thread}", "Tick; Tick thread=2 times=2",
         "fail: count: 2"},
        {"count: {of: T/Tick, equals: 1, per: activity}", "Tick activity=1; Tick activity=2",
         "pass"},
        {"count: {of: T/Tick, equals: 2, distinct: s}", "Tick s=a; Tick s=b; Tick s=a", "pass"},
        {"count: {of: T/Tick, equals: 2, distinct: s}", "Tick s=a times=2", "fail: count: 1"},
        {"count: {of: T/Tick, equals: 2, distinct: n, per: activity}",
         "Tick n=1 activity=1; Tick n=1 activity=2; Tick n=2 activity=1 times=2; Tick n=2 "
         "activity=2",
         "pass"},
        {"count: {of: T/Tick, equals: 2, distinct: n, per: thread}",
         "Tick n=1; Tick n=2; Tick n=3 thread=2 times=2", "fail: count: 1"},
        {"count: {of: T/Tick, equals: 7, sum: n}", "Tick n=3; Tick n=4", "pass"},
        {"count: {of: T/Tick, equals: 7, sum: n}", "Tick n=8; Tick n=-1",
         "fail: count: n is -1, which is not a count"},
        {"count: {of: T/Tick, equals: 5, plus-lost: true}", "Tick; Tick lost=3", "pass"},
        {"count: {of: T/Tick, equals: 5, plus-lost: true}", "Tick; Tick lost=2",
         "fail: count: 4 events, of which 2 lost"},
        {"count: {of: T/Stop, same-as: T/Start}", "Start; Stop", "pass"},
        {"count: {of: T/Stop, same-as: T/Start}", "Start times=2; Stop",
         "fail: count: 1 and 2 events"},
        {"absent: T/Tick", "Stop", "pass"},
        {"absent: T/Tick", "Stop; Tick", "fail: absent: 1 event"},
    };
    assert_trials(trials);
}

Test(check, fields_values_and_increasing)
{
    static const struct trial trials[] = {
        {"fields: {of: T/Tick, are: {n: -1, s: a}}", "Tick n=-1 s=a times=2", "pass"},
        {"fields: {of: T/Tick, are: {n: 0, s: a}}", "Tick s=a; Tick s=b",
         "fail: fields: s is \"b\" in event 2 of 2"},
        {"fields: {of: T/Tick, are: {x: {not: 1}}}", "Tick", "fail: fields: Tick has no field 'x'"},
        {"fields: {of: T/Tick, are: {x: {missing: true}}}", "Tick", "pass"},
        {"values: {of: T/Tick, field: n, are: [1, 2]}", "Tick n=2; Tick n=1",
         "fail: values: n is [2, 1] in 2 events; the first difference is at event 1"},
        {"values: {of: T/Tick, field: n, are: [1, 2]}", "Tick n=1",
         "fail: values: n is [1] in 1 event; the first difference is at event 2"},
        {"values: {of: T/Tick, field: n, are: [1]}", "Tick n=1 times=2",
         "fail: values: n is [1, 1] in 2 events; the first difference is at event 2"},
        {"increasing: {of: T/Tick, field: n}", "Tick n=-3; Tick n=5", "pass"},
        {"increasing: {of: T/Tick, field: n}", "Tick n=5 times=2",
         "fail: increasing: n is 5 after 5"},
        {"increasing: {of: T/Tick, field: n, by: 2, from: 1}", "Tick n=1; Tick n=3", "pass"},
        {"increasing: {of: T/Tick, field: n, by: 2}", "Tick n=1; Tick n=4",
         "fail: increasing: n is 4 after 1"},
        {"increasing: {of: T/Tick, field: n, from: 1}", "Tick n=2",
         "fail: increasing: n is 2 in the first event"},
        {"increasing: {of: T/Tick, field: n, per: thread}", "Tick n=2; Tick n=1 thread=2", "pass"},
        {"increasing: {of: T/Tick, field: s}", "Tick s=a",
         "fail: increasing: s is \"a\", which is not a number"},
    };
    assert_trials(trials);
}

Test(check, header_fields)
{
    static const struct trial trials[] = {
        {"fields: {of: T/Tick, are: {$provider: T, $name: Tick, $id: 3, $version: 0, $level: 4,"
         " $keywords: 1, $opcode: 0, $thread: 2, $capture-thread: 2, $sequence: 1, $related: none,"
         " $activity: 07070707-0707-0707-0707-070707070707, $size: 8, $payload: 0a00000061000000,"
         " $fields: 'n,s', $frames: 2, $top: A.Inner}}",
         "Tick n=10 s=a thread=2 activity=7 stack=1", "pass"},
        {"fields: {of: T/Tick, are: {$keywords: 2}}", "Tick", "fail: fields: $keywords is 0x1"},
    };
    assert_trials(trials);
}

Test(check, order)
{
    static const char exact[] = "order: {events: [T/Start, T/Stop]}";
    static const char cycle[] = "order: {events: [T/Start, T/Stop], mode: cycle, per: thread}";
    static const char phases[] = "order: {events: [T/Start, T/Tick, T/Stop], mode: phases}";
    static const char by_value[] =
        "order: {events: [{of: T/Tick, where: {n: 1}}, {of: T/Tick, where: {n: 2}}]}";
    static const struct trial trials[] = {
        {exact, "Start; Tick; Stop", "pass"},
        {exact, "Stop; Start", "fail: order: event 1 of 2 is Stop, instead of T/Start"},
        {exact, "Start times=2; Stop", "fail: order: event 2 of 3 is Start"},
        {exact, "Start", "fail: order: no more events after event 1"},
        {exact, "Start; Stop; Start; Stop",
         "fail: order: event 3 of 4 is Start, after the last expected event"},
        {cycle, "Start; Start thread=2; Stop; Start; Stop; Stop thread=2", "pass"},
        {cycle, "Start; Stop; Start", "fail: order: no more events after event 3"},
        {phases, "Start times=2; Tick; Stop times=3", "pass"},
        {phases, "Start; Stop", "fail: order: event 2 of 2 is Stop"},
        {phases, "Start; Tick; Start; Stop", "fail: order: event 3 of 4 is Start"},
        {by_value, "Tick n=1; Tick n=9; Tick n=2", "pass"},
        {by_value, "Tick n=2; Tick n=1", "fail: order: event 1 of 2"},
    };
    assert_trials(trials);
}

Test(check, a_share_fails_only_beyond_chance)
{
    static const char half[] = "share: {of: T/Tick, having: {n: 1}, min: 0.4, max: 0.6}";
    static const struct trial trials[] = {
        {half, "Tick n=1 times=2; Tick times=3", "pass"},
        {half, "Tick n=1 times=3; Tick times=2", "pass"},
        {half, "Tick times=27", "inconclusive: share: 0 of 27 (0.0%) is out of bounds"},
        {half, "Tick times=28", "fail: share: 0 of 28"},
        {half, "Tick n=1 times=27", "inconclusive"},
        {half, "Tick n=1 times=28", "fail: share: 28 of 28"},
        {"share: {of: T/Tick, having: {n: 1}, max: 0}", "Tick n=1; Tick", "fail: share: 1 of 2"},
    };
    assert_trials(trials);
}

Test(check, stack)
{
    static const struct trial trials[] = {
        {"stack: {of: T/Tick, top: '*.Inner', has: [A.Inner, A.Outer], frames: 2}", "Tick stack=1",
         "pass"},
        {"stack: {of: T/Tick, top: A.Outer}", "Tick stack=2; Tick stack=1", "fail: stack: 1 of 2"},
        {"stack: {of: T/Tick, top: '*'}", "Tick", "fail: stack: 0 of 1"},
        {"stack: {of: T/Tick, has: [A.Outer, A.Inner]}", "Tick stack=1", "fail: stack: 0 of 1"},
        {"stack: {of: T/Tick, frames: 2}", "Tick stack=2", "fail: stack: 0 of 1"},
        {"stack: {of: T/Tick, has: A.Inner, share: 0.5}", "Tick stack=1; Tick stack=2", "pass"},
    };
    assert_trials(trials);
}

Test(check, trace)
{
    static const struct trial trials[] = {
        {"trace: {pid: 77, pointer-size: 0x8, sampling-interval-ns: 2000000, events: 2, lost: 4,"
         " ended: true}",
         "Tick; Tick lost=4", "pass"},
        {"trace: {pid: 1, events: 1, lost: {min: 1}}", "Tick",
         "fail: trace: pid is 77 and lost is 0"},
    };
    assert_trials(trials);
}

Test(check, a_failure_says_where_what_and_with_which_events)
{
    struct trial trial = {"count: {of: T/Tick, where: {n: 7}, equals: 2}", "Tick n=7 s=a", NULL};
    const struct result *result = test_result(trial, (struct setting){0});
    const struct failure *failure = result->failures.items;
    cr_assert_eq(result->failures.count, 1);
    cr_assert_str_eq(failure->check, "count");
    cr_assert_eq(failure->kind, FAILURE_MISMATCH);
    cr_assert_eq(failure_find_value(failure, "count")->number, 1);
    cr_assert_str_eq(failure->expected, "2 events: T/Tick where n is 7");
    cr_assert_str_eq(failure->actual, "1 event");
    cr_assert_str_eq(failure->file, "t.yaml");
    cr_assert_eq(failure->line, 1);
    cr_assert_str_eq(failure->source, "expect: [{count: {of: T/Tick, where: {n: 7}, equals: 2}}]");
    cr_assert_str_eq(failure->detail, "1.000 ms, thread 1: Tick {n=7, s=\"a\"}\n");
}

Test(check, expected_and_actual_use_one_notation)
{
    struct trial trial = {"values: {of: T/Tick, field: s, are: [a, 1]}", "Tick s=a", NULL};
    const struct failure *failure = test_result(trial, (struct setting){0})->failures.items;
    cr_expect_str_eq(failure->expected, "s is [\"a\", \"1\"] in 2 events: T/Tick");
    cr_expect_str_eq(failure->actual,
                     "s is [\"a\"] in 1 event; the first difference is at event 2");
}

Test(check, what_a_check_holds_has_a_limit)
{
    struct result result = {0};
    struct check_context check = {
        .judge = &(struct judge_context){.result = &result},
        .expectation =
            test_only_case("session: {providers: T}\nexpect: [{golden: g}]")->expectations};
    cr_assert(check_reserve_memory(&check, ((size_t)CHECK_HELD_LIMIT_MIB << 20) - 100));
    cr_assert_null(check_hold_event(&check, &(struct nettrace_event){0}));
    cr_assert(check_has_failed(&check));
    cr_assert_eq(result.outcome, OUTCOME_ERROR);
    cr_assert(
        strstr(result.reason, "t.yaml:2:11: the check 'golden' would have to hold more than"));
    result_free(&result);
}

Test(check, the_sorted_flag_and_the_processor_are_fields)
{
    static const struct trial trials[] = {
        {"fields: {of: T/Tick, are: {$sorted: false, $activity-path: none}}", "Tick", "pass"},
        {"absent: {of: T/Tick, where: {$sorted: False}}", "Tick", "fail: absent: 1 event"},
        {"fields: {of: T/Tick, are: {$sorted: true}}", "Tick", "fail: fields: $sorted is false"},
        {"fields: {of: T/Tick, are: {$processor: 7}}", "Tick", "fail: fields: $processor is "},
    };
    assert_trials(trials);
}

static bool allows_an_abort(const char *matcher)
{
    struct result result = {0};
    struct recording recording = {
        .test_case = test_only_case(arena_format(&test_arena, "steps: [gc]\nexit: %s", matcher)),
        .exit_info = {.is_crash = true, .crash_kind = "aborted"}};
    text_append(&recording.exit_info.status, "SIGABRT");
    judge_recording(&recording, &(struct judge_options){.definitions = test_definitions()},
                    &result);
    bool allows = result.outcome == OUTCOME_PASS;
    recording_free(&recording);
    result_free(&result);
    return allows;
}

Test(check, a_crash_answers_to_each_of_its_names)
{
    cr_expect(allows_an_abort("SIGABRT"));
    cr_expect(allows_an_abort("[3, aborted]"));
    cr_expect(allows_an_abort("crash"));
    cr_expect(allows_an_abort("{not: killed}"));
    cr_expect_not(allows_an_abort("killed"));
    cr_expect_not(allows_an_abort("{not: crash}"));
    cr_expect_not(allows_an_abort("{not: [0, aborted]}"));
}

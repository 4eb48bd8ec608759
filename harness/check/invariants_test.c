#include "check/test_verdict.h"

TestSuite(general_checks, .timeout = 120);

static void assert_session(const char *session, const char *events, const char *verdict)
{
    assert_trial((struct trial){NULL, events, verdict}, (struct setting){.session = session});
}

Test(general_checks, loss_and_damage_fail_unless_tolerated)
{
    assert_session("providers: T", "Mark s=a; Tick", "pass");
    assert_session("providers: T", "Tick; Tick lost=2", "fail: trace.loss: 2 lost event");
    assert_session("providers: T, tolerate: loss", "Tick; Tick lost=2", "pass");
    assert_trial((struct trial){NULL, "Tick", "fail: trace.end-marker"},
                 (struct setting){.session = "providers: T, tolerate: loss", .has_no_end = true});
}

// Every event of T has level 4 and keywords 0x1.
Test(general_checks, each_event_must_pass_the_filter)
{
    static const char leak[] = "fail: trace.filter: T/Tick, which the session did not enable";
    assert_session("providers: 't:3:4'", "Tick", "pass");
    assert_session("providers: [U, '*']", "Tick", "pass");
    assert_session("providers: U", "Tick", leak);
    assert_session("providers: 'T:2:4'", "Tick", leak);
    assert_session("providers: 'T:1:3'", "Tick", leak);
    assert_session("providers: {name: T, only-events: [1]}", "Start", "pass");
    assert_session("providers: {name: T, only-events: [1]}", "Start; Tick", leak);
    assert_session("providers: {name: T, except-events: [3]}", "Start; Tick", leak);
    assert_session("via: env", "Tick", "pass");
}

Test(general_checks, rundown_must_have_been_asked_for)
{
    assert_session("providers: T, rundown: true", "Tick stack=1", "pass");
    assert_session("providers: T", "Tick stack=1",
                   "fail: trace.filter: Microsoft-Windows-DotNETRuntimeRundown/");
}

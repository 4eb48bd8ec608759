#include "check/test_verdict.h"

TestSuite(witness, .timeout = 120);

#define WITNESS(keys, facts) "witness: {of: T/Tick, facts: F, text: \"" facts "\"" keys "}"
#define TWO "F: {n: 0x1, s: a}\\nOther: not read\\nF: {n: 2, s: b}\\n"

Test(witness, without_a_key_events_and_facts_pair_up_in_order)
{
    static const struct trial trials[] = {
        {WITNESS("", TWO), "Tick n=1 s=a; Tick n=2 s=b", "pass"},
        {WITNESS("", TWO), "Tick n=2 s=b; Tick n=1 s=a",
         "fail: witness: n is 2 in Tick, and the witness saw 0x1"},
        {WITNESS("", TWO), "Tick n=1 s=a",
         "fail: witness: no event for what the witness saw: F: {n: 2, s: b}"},
        {WITNESS("", TWO), "Tick n=1 s=a; Tick n=2 s=b times=2",
         "fail: witness: Tick has no match among the witness's 2 facts"},
        {WITNESS("", TWO), "Start", "fail: witness: 0 matching events"},
    };
    assert_trials(trials);
}

Test(witness, a_key_finds_the_fact_and_values_are_matchers)
{
    static const struct trial trials[] = {
        {WITNESS(", by: n", TWO), "Tick n=2 s=b; Tick n=1 s=a", "pass"},
        {WITNESS(", by: n", TWO), "Tick n=2 s=b; Tick n=1 s=c", "fail: witness: s is"},
        {WITNESS(", by: s, same: s", TWO), "Tick n=7 s=b; Tick n=7 s=a", "pass"},
        {WITNESS(", by: s", "F: {s: a, n: {min: 3, max: 5}}"), "Tick n=4 s=a", "pass"},
        {WITNESS(", by: s", "F: {s: a, n: {min: 3, max: 5}}"), "Tick n=8 s=a", "fail"},
    };
    assert_trials(trials);
}

Test(witness, either_side_may_be_allowed_to_have_more)
{
    static const struct trial trials[] = {
        {WITNESS(", by: n, unmatched: facts", TWO), "Tick n=1 s=a times=2", "pass"},
        {WITNESS(", by: n, unmatched: facts", TWO), "Tick n=1 s=a; Tick n=1 s=b", "fail"},
        {WITNESS(", by: n, unmatched: facts", TWO), "Tick n=1 s=a; Tick n=3", "fail"},
        {WITNESS(", by: n, unmatched: events", TWO), "Tick n=1 s=a; Tick n=2 s=b; Tick", "pass"},
        {WITNESS(", by: n, unmatched: events", TWO), "Tick n=1 s=a; Tick n=3", "fail"},
        {WITNESS(", by: n, unmatched: both", TWO), "Tick n=1 s=a; Tick n=3", "pass"},
        {WITNESS(", by: n, unmatched: both", TWO), "Tick n=3",
         "fail: witness: no event matches any of the witness's 2 facts"},
    };
    assert_trials(trials);
}

Test(witness, facts_that_cannot_be_used_fail_the_check)
{
    static const struct trial trials[] = {
        {WITNESS(", by: n", "\\nF: {s: a}"), "Tick",
         "fail: witness: the witness's facts cannot be read: line 2 is no fact: it needs one "
         "value"},
        {WITNESS("", "F: {n: "), "Tick", "fail: witness: the witness's facts cannot be read"},
        {WITNESS(", same: s", "F: {n: 0}"), "Tick", "fail: witness: the witness does not give s"},
        {WITNESS("", "F: {m: 0}"), "Tick", "fail: witness: Tick has no field 'm'"},
    };
    assert_trials(trials);
}

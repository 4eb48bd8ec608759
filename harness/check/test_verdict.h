// Judges small traces that the tests spell as text, such as "Start n=1; Stop n=1 thread=2".
//
// The events are T/Start, T/Stop and T/Tick, with an int `n` and a string `s`, and Mark, the marker
// that `s` names. The other keys, with their defaults:
//   thread=1               1 is the agent's
//   activity=0, related=0  every byte of the id
//   gap=1                  ms since the event before
//   stack=0                1 is A.Inner on A.Outer, and 2 is A.Outer
//   times=1                repeats it
//   lost=0                 sequence numbers to skip first
// The header gives process 77 and a sampling interval of 2 ms.
#ifndef CHECK_TEST_VERDICT_H
#define CHECK_TEST_VERDICT_H

#include "check/judge.h"
#include "scenario/test_scenario.h"

struct trial {
    const char *check; // one item of `expect`; NULL for the invariants
    const char *events;
    const char *verdict; // the start of "pass", "fail: CHECK: ACTUAL", "inconclusive: REASON", ...
};

struct setting {
    const char *session; // NULL for one that takes all of T
    struct wake_delays wake_delays;
    bool is_slow_machine;
    bool has_no_end;
};

void test_recording(struct trial trial, struct setting setting, struct recording *recording);
// The result, which lasts until the next call.
const struct result *test_result(struct trial trial, struct setting setting);
void assert_trial(struct trial trial, struct setting setting);
void assert_trials_of(const struct trial *trials, size_t count, struct setting setting);
#define assert_trials(trials) assert_trials_of(trials, COUNT_OF(trials), (struct setting){0})

#endif

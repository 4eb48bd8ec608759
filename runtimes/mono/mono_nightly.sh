#!/usr/bin/env bash
# The suite on a real Mono, with TraceEvent as the judge of how its traces are read.
# MONO_VERSION names another version.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

target=mono@${MONO_VERSION:-10}
build agent oracle || exit

test_the_suite_is_as_expected() {
    expect_status 0 epconform run --target "$target" --json results.json
    (($(jq '[.results[] | select(.outcome == "pass")] | length' results.json) >= 150)) ||
        fail "fewer than 150 cases pass"
}

test_late_failures_of_a_scenario_s_code_fail_the_case() {
    cat >late.cs <<'CS'
static class Late {
    static async Task Boom() { await Task.Delay(30); throw new FormatException("boom"); }
    static async void AsyncVoid() => await Boom();
    static void CallsAsyncVoid() => AsyncVoid();
    static void Unobserved() => _ = Boom();
    static void SetsExitCode() => Environment.ExitCode = 3;
    static Task<Task> Sound() => Task.Factory.StartNew(() => Task.Delay(30));
}
CS
    cat >late.yaml <<'SCENARIO'
title: Late failures
steps: [{code: {file: late.cs, method: "${method}"}}]
cases:
  a: {with: {method: CallsAsyncVoid}}
  b: {with: {method: Unobserved}}
  c: {with: {method: SetsExitCode}}
  d: {with: {method: Sound}}
SCENARIO
    expect_status 1 epconform run late.yaml --target "$target" --json results.json
    expect_equal "$(jq -r '[.results[].outcome] | join(" ")' results.json)" 'fail fail fail pass'
}

test_explore_asks_for_no_second_thread() {
    expect_status 0 epconform explore --target "$target" --seed 104 --scenarios 8 --out found
}

test_traceevent_agrees() {
    cat >all.yaml <<'SCENARIO'
title: A little of everything
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception}
session:
  providers:
    - Microsoft-Windows-DotNETRuntime:0x8001998019:5
    - Microsoft-DotNETRuntimeMonoProfiler:0x800501801b:5
    - Microsoft-DotNETCore-SampleProfiler
    - EpConform-Payload
  rundown: true
steps:
  - throw: {count: 2}
  - finalize: {count: 3}
  - load: {name: EpConform.Unlisted}
  - burn: {ms: 50, depth: 3}
  - write: {event: Integers, values: min}
  - write: {event: Scalars}
expect:
  - count: {of: GCBulkNode, during: trace, min: 1}
SCENARIO
    expect_status 0 epconform run all.yaml --target "$target" --keep --out kept
    expect_status 0 "$root/tools/oracle/compare" kept/*/all/*/main.nettrace
}

test_asynchronous_code_runs_on_the_one_thread() {
    cat >late.cs <<'CODE'
using var source = new System.Diagnostics.Tracing.EventSource("Late");
await Task.Delay(30);
Console.WriteLine("not an answer");
source.Write("Done", new { n = 1 });
return 5;
CODE
    cat >late.yaml <<'SCENARIO'
title: The step ends when the task does
session: {providers: [Late]}
steps:
  - {code: late.cs, reply: {result: 5}}
expect:
  - count: {of: Late/Done, equals: 1}
SCENARIO
    expect_status 0 epconform run late.yaml --target "$target"
    expect_output '1 passed'
}

run_tests

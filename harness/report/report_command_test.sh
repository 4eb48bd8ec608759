#!/usr/bin/env bash
# The report command.
# shellcheck source=harness/report/reportlib.sh
source "$(dirname "$0")/reportlib.sh"

test_a_failure_says_all_that_is_needed_to_act() {
    expect_status 1 epconform report "$sample"
    expect_output "FAIL  suspend/count [ipc] on port"
    expect_output "suspend/count.yaml:12: check 'golden' failed"
    expect_output "- golden: suspend/count"
    expect_output "expected  the golden trace"
    expect_output "actual    1 event differs"
    expect_output "+GCSuspendEEBegin Count=0"
    expect_output "SUSPEND-1 (MUST): Count rises by one."
    expect_output "kept in   out/suspend-count"
    expect_output "rerun     epconform run suspend/count --target port"
    expect_output "known.yaml:4: check 'pid' is listed as a known failure, but did not fail"
    expect_output "after 2 attempts: 1 pass, 1 inconclusive"
    expect_output "known failure (1.2 ms)  inconclusive"
    expect_output "3 of 10 cases are not as expected."
}

# junit_suites NAME NAME: the names of the JUnit suites, for a run whose two targets had those names.
junit_suites() {
    jq --arg first "$1" --arg second "$2" '(.targets | map(.name)) as [$a, $b]
        | walk(if . == $a then $first elif . == $b then $second else . end)' "$sample" >run.json
    expect_status 1 epconform report run.json --junit junit.xml
    sed -n 's/.*<testsuite name="\([^"]*\)".*/\1/p' junit.xml | paste -sd,
}

test_junit_names_survive_a_new_patch() {
    expect_equal "$(junit_suites dotnet@10.0.12 nativeaot@11.0.0-rc.1/linux-arm64)" \
        dotnet@10,nativeaot@11/linux-arm64
    ! grep -E '<testcase[^>]*10\.0\.12' junit.xml || fail "a test's name holds the version"
    expect_equal "$(junit_suites dotnet:/builds/1234 me@home.yaml)" 'coreclr 1,me@home.yaml'
    expect_equal "$(junit_suites dotnet@10.0.11 dotnet@10.0.12)" dotnet@10.0.11,dotnet@10.0.12
}

test_known_failures_take_one_line_unless_verbose() {
    expect_status 1 epconform report "$sample"
    expect_output "sampler/rate on coreclr 1.0.0: the knob is missing (measured 1.2 ms)"
    expect_no_output "SAMPLER-1"
    expect_status 1 epconform report "$sample" --verbose
    expect_output "SAMPLER-1 (SHOULD)"
}

test_an_unusable_target_is_reported_once() {
    derive run.json '.targets = [{name: "port", error: "no such program"}]
        | .results |= map(select(.target == "port")
            | {scenario, case, target, outcome: "error", expected: false, reason: "no such program"})'
    expect_status 2 epconform report run.json --junit junit --tap tap --markdown markdown
    for file in output junit tap markdown; do
        expect_equal "$(grep -c "no such program" "$file")" 1
    done
}

test_colour_is_only_for_a_terminal_that_wants_it() {
    local command
    command=$(printf '%q ' "$EPCONFORM" report "$sample")
    expect_status 1 epconform report "$sample"
    expect_no_output $'\e'
    expect_status 1 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    expect_output $'\e[1;31mFAIL'
    expect_status 1 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    expect_no_output $'\e'
}

test_control_characters_stay_off_the_terminal() {
    derive_hostile run.json
    expect_status 1 epconform report run.json
    expect_output '\x1b[31m\r\u202e'
    expect_no_output $'\e'
    expect_status 3 epconform compare run.json run.json
    expect_no_output $'\e'
}

test_json_survives_a_round_trip_through_a_windows_editor() {
    sed 's/$/\r/' "$sample" | iconv -t UTF-16 >run.json
    expect_status 1 epconform report run.json --json -
    expect_equal "$(jq -S . output)" "$(jq -S . "$sample")"
}

test_bad_output_paths_are_refused_before_anything_is_written() {
    cp "$sample" run.json
    expect_status 2 epconform report run.json --tap same --junit same
    expect_output "--junit and --tap would both write to same"
    expect_status 2 epconform report run.json --tap same --html .
    expect_output "cannot write .: it is a folder"
    expect_status 2 epconform report run.json --html ./run.json
    expect_output "will not write over ./run.json"
    [[ ! -e same ]] || fail "a report was written"
}

test_a_full_disk_costs_only_that_report() {
    expect_status 2 epconform report "$sample" --junit /dev/full --tap new/folder/tap
    expect_output "cannot write /dev/full: No space left"
    grep -qx '1..10' new/folder/tap
}

test_the_porters_view_puts_the_widest_cause_first() {
    # shellcheck disable=SC2016
    derive run.json 'del(.plan) |
        def result($id; $check; $uses):
            {scenario: $id, case: "default", target: "port", uses: $uses, expected: ($check == null)}
            + if $check then {outcome: "fail", failures: [{$check, expected: "1", actual: "0"}]}
              else {outcome: "pass"} end;
        .targets |= .[1:] | .results = [
            result("binder/pairs"; "count"; ["via ipc", "verb gc", "verb load"]),
            result("ipc/info"; null; ["via ipc"]),
            result("sampler/rate"; "interval"; ["via ipc", "verb burn"]),
            result("session/a"; "trace.end-marker"; ["via ipc"]),
            result("session/b"; "trace.end-marker"; ["via ipc"]),
            result("suspend/count"; "count"; ["via ipc", "verb gc"]),
            result("suspend/other"; "golden"; ["via ipc", "verb gc", "event Other"])]'
    expect_status 1 epconform report run.json --conformance
    expect_equal "$(grep -E '^[0-9]\. ' output)" "\
1. 3 cases fail with verb gc, and none passes with it. Start with suspend/count
2. 2 cases fail the check 'trace.end-marker'. Start with session/a
3. 1 case fails in one scenario. Start with sampler/rate"
    grep -qE '^ipc +1/1 +- +- +- +1/1' output
    grep -qE '^all +1/3 +0/1 +- +- +1/7' output
    grep -qE '^MUST +1 +2 +0 +not met: BINDER-1 SUSPEND-1' output
}

test_the_porters_view_puts_observed_rules_last_and_leaves_upstreams_defects_out() {
    # CoreCLR gives MismatchedAssemblyName here, and crashed on a missing folder before .NET 7.
    # shellcheck disable=SC2016
    derive run.json 'del(.plan) | .rules["SUSPEND-1"].level = "observed" |
        def failed($id; $case; $failure):
            {scenario: $id, $case, target: "port", expected: false, outcome: "fail",
             failures: [{expected: "1", actual: "0"} + $failure]};
        def mismatch($found):
            {check: "result", values: {Result: $found, count: 1, wrong: "Result", mismatches: 1}};
        .targets |= .[1:] | .results = [
            failed("binder/version-mismatch-result"; "same"; mismatch("MismatchedAssemblyName")),
            failed("binder/version-mismatch-result"; "other"; mismatch("Failure")),
            failed("config/output-path"; "missing-folder";
                   {check: "process", kind: "crash", values: {crash: "faulted", steps_done: 0}}),
            failed("suspend/count"; "a"; {check: "count"}),
            failed("suspend/count"; "b"; {check: "count"})]'
    expect_status 1 epconform report run.json --conformance
    expect_equal "$(grep -E '^[0-9]\. ' output)" "\
1. 1 case fails in one scenario. Start with binder/version-mismatch-result [other]
2. 1 case fails in one scenario. Start with config/output-path [missing-folder]
3. 2 cases fail in one scenario (observed behaviour only). Start with suspend/count [a]"
    expect_output "known upstream, and not yours to fix: 1"
    grep -qE '^observed +0 +1 +0 +not met: SUSPEND-1' output
}

run_tests

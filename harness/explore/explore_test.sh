#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

explore() {
    epconform explore --seed 1 --out found "$@"
}

test_the_hosts_without_a_fault_have_no_finding() {
    for host in coreclr-like nativeaot-like mono-like; do
        expect_status 0 explore --target $host --scenarios 100
        expect_output "0 findings in 100 scenarios"
    done
}

test_a_fault_gives_one_short_scenario_that_replays() {
    expect_status 1 explore --target nativeaot-like:magic-unchecked --scenarios 100
    expect_equal "$(ls found)" bad-message-with-wrong-magic.yaml
    grep -q -- '--seed 1' found/*.yaml
    grep -q 'in 8 of 8 runs' found/*.yaml
    (($(grep -c '^  - ' found/*.yaml) == 1)) || fail "not shrunk: $(cat found/*.yaml)"
    expect_status 1 epconform run found/*.yaml --target nativeaot-like:magic-unchecked
    expect_status 0 epconform run found/*.yaml --target nativeaot-like

    # The same seed finds it again, and leaves the first file alone.
    expect_status 1 explore --target nativeaot-like:magic-unchecked --scenarios 100
    diff <(grep -v '^# actual' found/*magic.yaml) <(grep -v '^# actual' found/*magic-2.yaml)

    echo 'failures: [{scenario: bad-message-with-wrong-magic, check: step-1, reason: Known.}]' >known.yaml
    expect_status 0 explore --target nativeaot-like:magic-unchecked --scenarios 100 --known-failures known.yaml
    expect_output "1 more had a known failure"
}

test_a_crash_keeps_what_the_target_printed() {
    printf '%s\n' 'scenario: {title: T, steps: [gc, exit: {how: sigkill}]}' 'axes: {a: {one: {}}, b: {one: {}}}' >dies.yaml
    expect_status 1 explore --target coreclr-like --matrix dies.yaml --scenarios 1
    grep -q '^#   ok' found/*.yaml || fail "no output: $(cat found/*.yaml)"
    expect_status 1 epconform run found/*.yaml --target coreclr-like
}

test_user_events_sessions_are_generated() {
    expect_status 1 explore --target nativeaot-like:metadata-once-a-process --scenarios 150 --findings 1
    grep -q 'output: user-events' found/*.yaml
}

test_a_known_defect_is_left_out_unless_it_is_asked_for() {
    echo 'failures: [{scenario: ipc/stop-unknown-session, check: zero, reason: Known.}]' >known.yaml
    printf 'extends: nativeaot-like:unknown-session-refused\nknown-failures: known.yaml\n' >target.yaml
    expect_status 0 explore --target target.yaml --scenarios 150
    expect_output "Left out because of known failures: stop-unknown"
    expect_status 1 explore --target target.yaml --scenarios 150 --no-known-failures
    grep -q StopTracing found/*.yaml
}

test_a_known_finding_excuses_only_the_failure_that_it_pins() {
    local entry='scenario: bad-message-with-wrong-magic, reason: Known.'
    echo "failures: [{$entry, check: step-9}]" >other-check.yaml
    echo "failures: [{$entry, check: step-1, actual: closed}]" >other-reply.yaml
    for known in other-check other-reply; do
        expect_status 1 explore --target nativeaot-like:magic-unchecked --scenarios 100 --findings 1 \
            --known-failures $known.yaml
    done
}

test_the_c_names_no_scenario_and_no_rule() {
    (cd "$root/scenarios" && find . -name '*.yaml' | sed 's/^..//; s/.yaml$//') >ids
    grep -qx session/levels ids
    expect_status 1 grep -wFf ids "$root"/harness/explore/*.[ch]
    expect_status 1 grep -E '\b[A-Z]{3,}-[0-9]+\b' "$root"/harness/explore/*.[ch]
}

test_the_workloads_are_ordinary_scenarios() {
    expect_status 0 epconform run "$root/fixtures/explore/workloads" --target coreclr-like
}

test_any_scenario_can_be_a_workload() {
    cat >own.yaml <<'YAML'
format: 2
title: "Throws: each has its message"
env: {OWN: "a: b"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception"]}
steps:
  - {getenv: {name: OWN}, as: seen}
  - throw: {message: "${seen.value}"}
expect:
  - fields: {of: ExceptionThrown, are: {ExceptionMessage: {matches: 'a:[\s]b'}, ExceptionHRESULT: "${hresult}"}}
cases:
  only: {with: {hresult: 0x80131509}}
YAML
    expect_status 0 explore --target coreclr-like --scenarios 20 --workload own.yaml
    sed -i s/0x80131509/1/ own.yaml
    expect_status 1 explore --target coreclr-like --scenarios 20 --workload own.yaml
    expect_status 1 epconform run found/workload-own.yaml --target coreclr-like
    sed -i 's/HRESULT: 1/HRESULT: 0x80131509/' found/workload-own.yaml
    expect_status 0 epconform run found/workload-own.yaml --target coreclr-like

    expect_status 2 explore --target coreclr-like --workload shutdown/exit
    expect_output "a workload"
}

test_a_mistake_in_the_data_is_refused_with_its_place() {
    mkdir -p home/fixtures
    ln -s "$root"/{scenarios,runtimes,docs} home
    ln -s "$root"/fixtures/* home/fixtures
    local file edit message
    while IFS='|' read -r file edit message; do
        rm -r home/fixtures/explore
        cp -R "$root/fixtures/explore" home/fixtures
        sed -i "$edit" "home/fixtures/explore/$file.yaml"
        EPCONFORM_HOME=home expect_status 2 explore --target coreclr-like --scenarios 1
        expect_output "$message"
    done <<'EDITS'
features|s,session/levels,session/level,|features.yaml:9:20: the suite has no scenario
features|s/case: v3/case: v33/|has no case 'v33'
features|/^  overlap:/d|lacks the feature 'overlap'
assertions|s/IPC-7/IPC-777/|IPC-777
workloads|s/features: half-id/features: half-ids/|did you mean 'half-id'
workloads|s/repeats:/repeat:/|did you mean 'repeats'
workloads|s/cases: magic/cases: magics/|has no case 'magics'
workloads|s/^format: 1/format: 2/|format
matrices/twins|s/pair: same}/pair: sane}/|did you mean 'same'
matrices/twins|s/second: A}/secnod: A}/|has no 'secnod'
workloads/jit|s/during: again, //|a check needs `during: STEP`
EDITS
}

test_a_sampling_rate_of_the_target_is_no_finding() {
    expect_status 0 explore --target coreclr-like --scenarios 40 --env DOTNET_EventPipeThreadSamplingRate=5
}

test_two_targets_give_only_what_differs() {
    echo 'extends: coreclr-like:level-ignored' >same.yaml
    expect_status 0 explore --target coreclr-like:level-ignored --target same.yaml --scenarios 30
    expect_status 1 explore --target coreclr-like --target same.yaml --scenarios 30
    expect_output "fails on:  same.yaml"
    expect_output "not on:    coreclr-like"
}

test_an_interrupt_keeps_the_findings() {
    "$EPCONFORM" explore --seed 1 --out found --target coreclr-like:no-end-marker --seconds 600 >output &
    until grep -q FOUND output; do
        kill -0 $!
        sleep 0.1
    done
    kill -TERM $!
    local status=0
    wait $! || status=$?
    expect_equal $status 1
    expect_output "1 finding in"
    expect_output "title:     A trace ends with its end marker"
    expect_status 1 epconform run found/trace-end-marker.yaml --target coreclr-like:no-end-marker
}

test_a_finding_keeps_its_condition_only_if_it_needs_it() {
    printf 'format: 1\nconditions: {odd: {means: odd, matters-to: gc, env: {ODD: "1"}, proof: {protocol: "1"}}}\n' >odd.yaml
    cat >variables.yaml <<'YAML'
scenario:
  title: "${name} is not set"
  steps: ["${before.steps}", {getenv: {name: "${name}"}, as: get, reply: {set: false}}, gc]
axes:
  name: {NONE: {}, ODD: {}, HOME: {}}
  before: {nothing: {steps: []}, emit: {steps: [emit]}}
YAML
    expect_status 1 explore --target coreclr-like --matrix variables.yaml --scenarios 6 \
        --condition-file odd.yaml --condition odd
    expect_output "only with: --condition odd"
    expect_equal "$(cd found && echo *)" "variables-get-HOME.yaml variables-get-ODD-odd.yaml"
    grep -qx 'title: "HOME is not set"' found/*HOME.yaml
    expect_equal "$(grep -c '^  - ' found/*HOME.yaml)" 1
    expect_status 0 epconform run found/*odd.yaml --target coreclr-like
    expect_status 1 epconform run found/*odd.yaml --target coreclr-like --condition-file odd.yaml --condition odd
}

test_the_totals_say_what_was_exercised_and_what_was_not() {
    expect_status 0 explore --target coreclr-like --scenarios 3
    expect_output "3 scenarios, "
    expect_output "Not generated yet: "
    expect_output "lacks a capability: matrix arguments"
    expect_status 2 explore --target coreclr-like --matrix lifecycle
    expect_output "did you mean 'lifecycles'"
    expect_status 2 explore --target coreclr-like --matrix lifecycles
    expect_output "unsupported"
}

test_the_manual_is_true() {
    expect_status 0 "$root/tools/run-page" "$root/docs/explore.md"
}

test_bad_usage_is_refused_before_the_search() {
    expect_status 2 epconform explore --out found
    expect_output "one --target"
    expect_status 2 epconform explore --target coreclr-like
    expect_output "--out"
    touch file
    expect_status 2 epconform explore --target coreclr-like --out file/found
    expect_output "cannot make the folder"
    echo 'command: [./missing]' >gone.yaml
    expect_status 2 explore --target gone.yaml
}

run_tests

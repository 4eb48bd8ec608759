#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

explore() {
    epconform explore --seed 1 --out found "$@"
}

test_the_sound_hosts_have_no_finding() {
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

test_a_known_defect_is_left_out_unless_it_is_asked_for() {
    echo 'failures: [{scenario: ipc/stop-unknown-session, check: zero, reason: Known.}]' >known.yaml
    printf 'extends: nativeaot-like:unknown-session-refused\nknown-failures: known.yaml\n' >target.yaml
    expect_status 0 explore --target target.yaml --scenarios 60
    expect_status 1 explore --target target.yaml --scenarios 60 --no-known-failures
    grep -q StopTracing found/*.yaml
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
    expect_status 1 epconform run found/trace-end-marker.yaml --target coreclr-like:no-end-marker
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

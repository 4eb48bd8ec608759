#!/usr/bin/env bash
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

test_a_failure_that_gets_worse_is_a_regression() {
    expect_status 1 epconform backport coreclr-like:{gc-count-by-two,no-end-marker} suspend/gc-count
    expect_output '0 fixed, 3 regressed.'
    expect_output '[increasing'
    expect_output '[trace.end-marker]'
}

test_a_failure_that_changes_is_not_a_regression() {
    expect_status 0 epconform backport coreclr-like:{no-end-marker,gc-count-by-two} suspend/gc-count
    expect_output '3 still failing'
}

test_one_more_failing_check_is_a_regression() {
    set_up
    fake_agent old 'first=echo ok n=2; read -r; echo ok n=1; exit'
    write both.yaml 'title: Both' 'steps:' '  - {first: {}, reply: {n: 1}}' '  - {second: {}, reply: {n: 1}}'
    fake_agent new 'first=echo ok n=2; read -r; echo ok n=2; exit'
    expect_status 1 epconform backport old.yaml new.yaml both.yaml
    expect_status 0 epconform backport new.yaml old.yaml both.yaml
}

test_a_mistyped_must_fix_is_refused_before_anything_starts() {
    set_up
    fake_agent old
    fake_agent new
    asks ping.yaml ping
    expect_status 2 epconform backport old.yaml new.yaml ping.yaml --must-fix pong
    expect_output "did you mean 'ping'"
    [[ ! -e pids ]] || fail "a target was started"
}

test_a_deadline_missed_once_shows_no_fix() {
    set_up
    asks gc.yaml gc
    fake_agent new
    fake_agent old 'gc=[[ -e $work/slept ]] || { touch "$work/slept"; sleep 60; }'
    echo 'deadline-factor: 0.1' >>old.yaml
    expect_status 3 epconform backport old.yaml new.yaml gc.yaml --must-fix gc
    expect_output 'it only missed a deadline before, once'
    fake_agent old 'gc=sleep 60'
    echo 'deadline-factor: 0.1' >>old.yaml
    expect_status 0 epconform backport old.yaml new.yaml gc.yaml --must-fix gc
}

test_a_newly_supported_case_must_not_fail() {
    set_up
    write cases/wings.yaml 'title: It flies' 'requires: [x.wings]' 'steps: [fly]'
    fake_agent old
    fake_agent new 'fly=exit 3'
    expect_status 2 epconform backport old.yaml new.yaml cases
    expect_output 'no case that both could run'
    echo 'capabilities: [x.wings]' >>new.yaml
    asks cases/gc.yaml gc
    expect_status 1 epconform backport old.yaml new.yaml cases
    write known.yaml 'failures: [{scenario: wings, check: process, nature: by-design, reason: It falls.}]'
    expect_status 0 epconform backport old.yaml new.yaml cases --known-failures known.yaml
    expect_output 'fail (known, by design): process'
}

run_tests

#!/usr/bin/env bash
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

test_a_failure_that_gets_worse_is_a_regression() {
    expect_status 1 epconform backport coreclr-like:{gc-count-by-two,no-end-marker} suspend/gc-count
    expect_output '0 fixed, 3 regressed.'
    expect_output 'increasing'
    expect_output '[trace.end-marker]'
}

test_a_failure_that_changes_is_not_a_regression() {
    expect_status 1 epconform backport coreclr-like:{no-end-marker,gc-count-by-two} suspend/gc-count
    expect_output '0 regressed, 3 still failing'
    expect_output 'GCSuspendEEBegin.Count  value: 0, 1, 2 -> 0, 2, 4'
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
    expect_output "fail (known, by design): check 'process'"
}

test_a_check_or_a_step_that_no_longer_runs_is_not_fixed() {
    set_up
    write old.yaml 'extends: host.yaml' 'capabilities: [x.wings]'
    ticks check.yaml 1 1 '  - {name: bug, when: x.wings, count: {of: EpConform-Agent/Tick, equals: 4}}'
    expect_status 1 epconform backport old.yaml host.yaml check.yaml --must-fix check
    expect_output 'skips the check or step that failed'
    fake_agent old 'fly=exit 3'
    echo 'capabilities: [x.wings]' >>old.yaml
    write step.yaml 'title: It flies' 'steps: [gc, {fly: {}, when: x.wings}]'
    expect_status 1 epconform backport old.yaml host.yaml step.yaml --must-fix step
    expect_output '0 fixed, 0 regressed, 1 removed'
}

# compares STATUS [ARGUMENT]...: runs mine.yaml on the fixed build, and compares that with old.json.
compares() {
    runs 0 mine.yaml --target new.yaml "${@:2}"
    expect_status "$1" epconform compare old.json results.json --must-fix mine
}

test_a_fix_needs_the_same_files_and_settings_in_both_runs() {
    set_up
    fake_agent old 'gc=exit 3'
    fake_agent new
    write mine.yaml 'title: Mine' 'steps:' '  - gc' "  - tool: [cat, '$work/data']" \
        '  - {code: work.cs, when: x.absent}' '  - {code: {assembly: bin/Work.dll}, when: x.absent}'
    local file files=(data work.cs bin/Work.dll bin/Dependency.dll)
    for file in "${files[@]}"; do write "$file" first; done
    expect_status 1 epconform run mine.yaml --target old.yaml --json old.json
    sed -i 's/$/\r/' work.cs
    compares 0
    compares 3 --env DOTNET_gcServer=1
    expect_output 'different --env settings'
    for file in "${files[@]}"; do
        write "$file" second
        compares 3
        expect_output '0 fixed, 0 regressed, 1 undecided'
        write "$file" first
    done
}

test_a_golden_that_was_recorded_again_shows_no_fix() {
    set_up
    cp host.yaml new.yaml
    ticks mine.yaml 1 1 '  - golden: {name: ticks, of: EpConform-Agent/Tick}'
    expect_status 0 epconform golden record mine.yaml --target host.yaml --repeat 1
    sed '$p' goldens/ticks.golden.pending >goldens/ticks.golden
    expect_status 1 epconform run mine.yaml --target host.yaml --json old.json
    expect_status 0 epconform golden accept mine.yaml
    compares 3
}

# flaky_agent NAME PERIOD [FIRST]: it fails attempt FIRST, by default 1, and then one in PERIOD.
flaky_agent() {
    fake_agent "$1" "gc=echo >>\"\$0.runs\"; (((\$(wc -l <\"\$0.runs\") - ${3:-1}) % $2)) || exit 3"
    rm -f "$1.sh.runs"
}

test_a_fix_is_confirmed_until_chance_is_ruled_out() {
    set_up
    asks gc.yaml gc
    flaky_agent old 2
    flaky_agent new 2 0
    expect_status 1 epconform backport old.yaml new.yaml gc.yaml --must-fix gc
    fake_agent new
    flaky_agent old 2
    expect_status 0 epconform backport old.yaml new.yaml gc.yaml --must-fix gc
    flaky_agent old 1000
    expect_status 3 epconform backport old.yaml new.yaml gc.yaml --must-fix gc
    expect_output 'the new passes may be chance'
}

test_a_failure_on_the_new_build_alone_is_run_again() {
    set_up
    asks gc.yaml gc
    fake_agent old
    flaky_agent new 1000
    expect_status 0 epconform backport old.yaml new.yaml gc.yaml
    expect_output '0 regressed, 1 undecided'
    expect_output 'fail (in 1 of 10 attempts)'
    flaky_agent new 2
    expect_status 1 epconform backport old.yaml new.yaml gc.yaml
    expect_output '1 regressed'
    flaky_agent old 2 0
    flaky_agent new 2
    expect_status 0 epconform backport old.yaml new.yaml gc.yaml
    expect_output '0 regressed, 1 still failing'
}

test_a_flaky_case_on_one_build_is_not_fixed() {
    set_up
    asks mine.yaml gc
    flaky_agent new 2
    expect_status 1 epconform run mine.yaml --target new.yaml --json old.json
    compares 3
    expect_output 'tested the same build'
}

test_a_known_failure_that_passes_now_and_then_is_not_fixed() {
    set_up
    asks gc.yaml gc
    fake_agent old 'gc=exit 3'
    flaky_agent new 2
    write known.yaml 'failures: [{scenario: gc, check: process, reason: It exits.}]'
    expect_status 1 epconform backport old.yaml new.yaml gc.yaml --must-fix gc --repeat 2 \
        --known-failures known.yaml
    expect_output '1 still failing'
}

test_a_known_failure_that_goes_wrong_in_a_new_way_is_a_regression() {
    set_up
    asks gc.yaml gc
    fake_agent old 'gc=exit 3'
    fake_agent new 'gc=exit 4'
    write known.yaml 'failures: [{scenario: gc, check: process, values: {status: 3}, reason: It exits.}]'
    expect_status 1 epconform backport old.yaml new.yaml gc.yaml --known-failures known.yaml
    expect_output '1 regressed'
}

test_a_race_that_both_builds_have_is_no_change() {
    set_up
    asks mine.yaml gc
    local entry='scenario: mine, reason: A race., checks: {process: {intermittent: true, values: {status: 3}}}'
    local known=(--known-failures known.yaml)
    write known.yaml 'format: 2' "failures: [{$entry}]"
    flaky_agent old 2 0
    flaky_agent new 2
    expect_status 0 epconform backport old.yaml new.yaml mine.yaml "${known[@]}"
    expect_output '1 still failing'
    fake_agent new 'gc=exit 3'
    # Seven passes against seven failures are not enough to say that a known race has got worse.
    flaky_agent old 8 0
    expect_status 0 epconform backport old.yaml new.yaml mine.yaml "${known[@]}"
    fake_agent old
    expect_status 0 epconform run mine.yaml --target old.yaml "${known[@]}" --json old.json
    runs 0 mine.yaml --target new.yaml "${known[@]}"
    expect_status 0 epconform compare old.json results.json
    expect_status 3 epconform compare results.json old.json --must-fix mine
    expect_output 'its known failure is intermittent'
    # Repeats show that the new build always loses the race.
    expect_status 1 epconform backport old.yaml new.yaml mine.yaml "${known[@]}"
    write known.yaml 'format: 2' "failures: [{$entry, target: new.yaml}]"
    flaky_agent new 2
    expect_status 1 epconform backport old.yaml new.yaml mine.yaml "${known[@]}"
}

run_tests

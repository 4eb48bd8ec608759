#!/usr/bin/env bash
# Selecting scenarios and cases.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

test_a_local_folder_is_not_taken_for_the_area_of_that_name() {
    set_up
    mkdir suspend
    runs 0 suspend/ --only suspend/gc-count --target coreclr-like
    ticks suspend/mine.yaml 1 2
    runs 1 suspend/ --target host.yaml
    expect_outcomes mine=fail
    runs 2 suspend --target host.yaml
    expect_output "write ./suspend for the folder, or 'suspend/*' for the area"
    runs 0 'suspend/*' --only suspend/gc-count --target coreclr-like
}

test_a_folder_gives_its_scenarios_whatever_their_case() {
    set_up
    ticks cases/BAD.YAML 1 2
    ticks cases/good.Yml 1 1
    runs 1 cases --target host.yaml
    expect_outcomes BAD=fail good=pass
    rerun 1
}

test_a_case_is_sought_only_among_the_selected_scenarios() {
    set_up
    VIA='[ipc, startup]' ticks cases/a.yaml 1 1
    VIA='[ipc, suspended]' ticks cases/b.yaml 1 1
    runs 2 cases --target host.yaml --only a --case ipc --case suspended
    expect_output "no case is selected by --case 'suspended'"
}

test_a_failed_case_that_is_gone_is_not_quietly_left_out_of_a_rerun() {
    set_up
    VIA='[ipc, startup]' ticks ticks.yaml 1 2
    runs 1 ticks.yaml --target host.yaml
    VIA='[ipc, suspended]' ticks ticks.yaml 1 1
    runs 2 --rerun-failed results.json
    expect_output 'only 1 of the 2 cases to run again still exist'
    runs 0 ticks.yaml --rerun-failed results.json
}

test_a_dash_is_standard_input() {
    set_up
    ticks ticks.yaml 1 2
    runs 1 - --target host.yaml <ticks.yaml
    expect_outcomes stdin=fail
    write known.yaml 'failures: [{scenario: ticks, check: count, reason: Broken.}]'
    runs 0 ticks.yaml --target host.yaml --target mono-like --known-failures - <known.yaml
}

test_a_pattern_that_selects_nothing_is_refused_beside_one_that_does() {
    expect_status 2 epconform run suspend/gc-count --case ipc --case startpu
    expect_output "did you mean 'startup'"
    expect_status 2 epconform run suspend --only suspend/gc-count --only typo
}

run_tests

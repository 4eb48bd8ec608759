#!/usr/bin/env bash
# `epconform list`, and with it the promise that some scenario checks each rule.
# shellcheck source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

test_every_rule_is_covered_by_a_shipped_scenario() {
    expect_status 0 epconform list rules --uncovered
}

test_the_page_of_rules_is_up_to_date() {
    diff <(epconform list rules --markdown) <(sed -n '/^## /,$p' "$root/docs/rules.md") ||
        fail "docs/rules.md is out of date: run tools/rules-page"
}

test_a_folder_of_scenarios_may_hold_rules() {
    expect_status 0 epconform list --names "$root/scenarios/shutdown"
    diff output <(epconform list --names shutdown/)
}

test_a_subject_selects_scenarios_from_every_area() {
    expect_status 0 epconform list --names gc
    grep -qx gc/pinning output
    grep -qx runtime/gc-events output
    grep -qx suspend/gc-count output
    expect_no_output jit/
    expect_status 0 epconform list --names gc/
    expect_no_output runtime/
    expect_status 2 epconform list --names heap-snapshoot
    expect_output "'heap-snapshot'"
}

test_no_shipped_subject_is_misspelt() {
    expect_status 0 epconform list subjects
    grep -qE '^heap-snapshot +[0-9]+ scenarios$' output
    ! grep -E ' 1 scenario$' output || fail "only one scenario has that subject"
}

test_a_rule_that_no_scenario_cites_is_listed_and_fails() {
    ticks ticks.yaml 1 1 'rules: [SUSPEND-1]'
    expect_status 1 epconform list rules --uncovered --names ticks.yaml
    diff output <(epconform list rules --names | grep -vx SUSPEND-1)
    expect_status 0 epconform list rules --verbose ticks.yaml
    expect_output 'checked by ticks'
    expect_no_output SUSPEND-2
}

test_scenarios_are_listed_with_their_cases() {
    VIA='[ipc, startup]' ticks mine/area/ticks.yaml 1 1 'requires: [sampler]'
    expect_status 0 epconform list mine --verbose
    expect_output 'area/ticks  Ticks arrive'
    expect_output 'case startup; requires sampler'
    expect_status 0 epconform list capabilities --names
    grep -qx sampler output
}

run_tests

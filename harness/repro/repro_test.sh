#!/usr/bin/env bash
# What `repro` refuses before it needs .NET.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

test_it_leaves_a_folder_with_files_alone() {
    mkdir out && echo mine >out/Program.cs
    expect_status 2 epconform repro session/levels --target coreclr-like --out out
    expect_output 'is not an empty folder'
    expect_equal "$(cat out/*)" mine
    expect_status 2 epconform repro session/levels --target coreclr-like --out out/Program.cs
}

test_it_needs_a_scenario_a_target_and_a_folder() {
    expect_status 2 epconform repro --target coreclr-like --out out
    expect_output 'name a scenario'
    expect_status 2 epconform repro session/levels --out out
    expect_output 'give --target'
    expect_status 2 epconform repro session/levels --target coreclr-like
    expect_output 'must name the folder'
}

test_a_case_that_passes_has_nothing_to_export() {
    expect_status 1 epconform repro session/levels --target coreclr-like --out out
    expect_output 'no check fails on coreclr-like'
    [[ ! -e out ]] || fail "it made the folder"
}

test_a_target_without_a_dll_is_refused() {
    printf '%s\n' 'title: T' 'steps: [{getenv: {name: NONE}, reply: {set: true}}]' >own.yaml
    expect_status 3 epconform repro own.yaml --target coreclr-like --out out
    expect_output 'no project can be tried on it'
}

run_tests

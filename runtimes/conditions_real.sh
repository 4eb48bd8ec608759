#!/usr/bin/env bash
# Conditions on real runtimes: a sample for each change, and the covering set every night.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

test_each_condition_that_needs_no_package_takes_effect() {
    expect_status 0 epconform run runtime/exception-thrown --target dotnet@10 --json r.json \
        --condition decimal-comma+time-zone+server-gc-datas+heap-limit+tiered+listener+non-ascii-paths \
        --condition turkish+segments-gc+one-processor+other-session+cold+no-ready-to-run
    expect_equal "$(jq -c '[.results[].outcome]' r.json)" '["pass","pass"]'
}

test_a_decimal_comma_shows_that_an_interval_is_misread() {
    expect_status 1 epconform run metrics/shared-session --target dotnet@10 --condition decimal-comma --no-known-failures --no-narrowing
    expect_output 'expectedRefreshInterval'
}

nightly_test_a_native_host_has_runtime_counters_from_9_on() {
    expect_status 1 epconform run counters/runtime --target dotnet@8 --condition all --no-known-failures
    expect_output 'caused by native-host'
    expect_status 0 epconform run counters/runtime --target dotnet@9 --condition native-host --no-known-failures
}

nightly_test_the_covering_set_is_as_expected() {
    local target
    for target in dotnet@{8,10,11} nativeaot@{10,11}; do
        expect_status 0 epconform run --target "$target" --condition all
    done
}

build agent
run_tests

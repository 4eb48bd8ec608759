#!/usr/bin/env bash
# The model against a real CoreCLR, with fixed seeds.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

test_coreclr_has_no_finding_beyond_the_known() {
    expect_status 0 ninja -C "$root" agent
    expect_status 0 epconform explore --target dotnet@10.0.12 --seed 1 --scenarios 100 --out found
    expect_output "0 findings in 100 scenarios"
}

test_a_known_defect_of_coreclr_is_found_and_replays() {
    expect_status 0 ninja -C "$root" agent
    expect_status 1 epconform explore --target dotnet@10.0.12 --seed 1 --scenarios 8 --findings 1 \
        --no-known-failures --out found
    expect_status 1 epconform run found --target dotnet@10.0.12
    expect_status 0 epconform run found --target coreclr-like
}

run_tests

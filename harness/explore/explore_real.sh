#!/usr/bin/env bash
# The model against a real CoreCLR, with fixed seeds.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

test_coreclr_has_no_finding_beyond_the_known() {
    expect_status 0 epconform explore --target dotnet@10 --seed 1 --scenarios 100 --out found
    expect_output "0 findings in 100 scenarios"
}

test_server_gc_has_no_finding() {
    expect_status 0 epconform explore --target dotnet@10 --seed 1 --scenarios 30 --out found \
        --env DOTNET_gcServer=1 --env DOTNET_PROCESSOR_COUNT=2 --env DOTNET_GCLOHThreshold=200000
}

test_a_finding_in_own_code_replays_without_its_workload() {
    mkdir own
    echo 'using var s = new System.Diagnostics.Tracing.EventSource("Own"); s.Write("Step", new { n = 1 });' >own/write.cs
    cat >own/step.yaml <<'YAML'
title: A step has its number
session: {providers: [Own]}
steps: [code: write.cs]
expect: [values: {of: Own/Step, field: n, are: [2]}]
YAML
    expect_status 1 epconform explore --target dotnet@10 --seed 1 --scenarios 4 --jobs 1 --findings 1 \
        --workload own --out found
    rm -r own
    sed -i 's/are: \[2]/are: [1]/' found/workload-step.yaml
    expect_status 0 epconform run found --target dotnet@10
    expect_output "1 passed"
}

test_a_known_defect_of_coreclr_is_found_and_replays() {
    expect_status 1 epconform explore --target dotnet@10 --seed 1 --scenarios 8 --findings 1 \
        --matrix sessions --condition none --no-known-failures --out found
    expect_status 1 epconform run found --target dotnet@10
    expect_status 0 epconform run found --target coreclr-like
}

nightly_test_a_finding_of_a_matrix_replays() {
    expect_status 1 epconform explore --target dotnet@8 --seed 1 --scenarios 35 --findings 1 \
        --matrix twins --condition none --no-known-failures --out found
    expect_status 1 epconform run found --target dotnet@8
    expect_output "told-apart"
}

build agent || exit
run_tests

#!/usr/bin/env bash
# Runs the whole suite on real runtimes, and holds the outcomes against what was measured on them
# by other means, and against the hosts.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"
# shellcheck source=runtimes/outcomes.sh
source "$root/runtimes/outcomes.sh"

real_runtimes=(dotnet@{8,9,10,11} nativeaot)
# .NET 9 lies between lines that run everything, so only the nightly run gives it more than these.
sample_for_9=(ipc/zero-buffer sampler/managed-sample-type session/enabled-at-reply shutdown/unhandled-exception
    suspend/{gc-count,non-gc-count,sampler-reason} binder/start-stop-pairing)

# outcomes RUNTIME SCENARIO: those of its cases that ran, each kind once. A known failure of a semantic
# invariant, such as .NET 8's GC times, says nothing of the scenario's own checks.
outcomes() {
    jq -r --arg id "$2" '[.results[] | select(.scenario == $id and .outcome != "unsupported")
        | if .outcome == "fail" and all(.failures[]; .known and (.check | startswith("semantic."))) then "pass" else .outcome end]
        | unique | join(" ")' "$runs/$1.json"
}

# expect_outcome OUTCOME SCENARIO RUNTIME...
expect_outcome() {
    local runtime
    for runtime in "${@:3}"; do
        expect_equal "$2 on $runtime: $(outcomes "$runtime" "$2")" "$2 on $runtime: $1"
    done
}

test_every_case_is_as_expected_on_every_runtime() {
    local runtime wrong=()
    for runtime in "${real_runtimes[@]}"; do
        epconform report "$runs/$runtime.json" >output 2>&1 && continue
        grep -v '^known failure ' output
        wrong+=("$runtime")
    done
    ((${#wrong[@]} == 0)) || fail "not as expected on ${wrong[*]}"
}

test_known_defects_are_caught_where_they_are() {
    expect_outcome fail ipc/zero-buffer dotnet@{8,9}
    expect_outcome pass ipc/zero-buffer dotnet@{10,11}
    expect_outcome fail sampler/managed-sample-type dotnet@9
    expect_outcome pass sampler/managed-sample-type dotnet@{8,10,11}
    expect_outcome fail session/enabled-at-reply dotnet@11
    expect_outcome pass session/enabled-at-reply dotnet@{8,9,10}
    expect_outcome fail payload/self-describing-bool dotnet@{8,10}
    expect_outcome pass payload/self-describing-bool {coreclr,nativeaot,mono}-like
    expect_outcome fail shutdown/unhandled-exception dotnet@{8,9,10,11}
    expect_outcome pass shutdown/unhandled-exception {coreclr,nativeaot,mono}-like
    expect_outcome fail binder/version-mismatch-result dotnet@10
}

test_goldens_hold_from_8_to_11() {
    local scenario
    for scenario in suspend/{gc-count,non-gc-count,sampler-reason} binder/start-stop-pairing; do
        grep -q 'golden:' "$root/scenarios/$scenario.yaml" || fail "$scenario has no golden"
        expect_outcome pass "$scenario" dotnet@{8,9,10,11} coreclr-like
    done
}

# expect_settings CAPABILITIES NAME=VALUE...: what the GC touches holds under those settings.
expect_settings() {
    local setting options=()
    for setting in "${@:2}"; do
        options+=(--env "DOTNET_$setting")
    done
    expect_status 0 epconform run suspend runtime --target dotnet@10 "${options[@]}" --json settings.json
    expect_equal "$(jq -r '.targets[0].capabilities | map(select(test("^(gc|jit)[.]"))) | join(" ")' settings.json)" "$1"
}

test_server_gc_with_tiered_compilation_is_as_expected() {
    # With one processor, a runtime declines to be a server.
    expect_settings 'gc.server jit.tiered' gcServer=1 PROCESSOR_COUNT=2 TieredCompilation=1
}

nightly_test_a_small_heap_without_background_collections_is_as_expected() {
    expect_settings gc.no-background gcConcurrent=0 GCgen0size=40000 GCHeapHardLimit=C800000
}

# expect_ten_times VERSION OUTCOME...: one for each scenario, in the order of their ids.
expect_ten_times() {
    local scenarios=(binder/start-stop-pairing
        sampler/{default-rate,managed-sample-type,rate-knob,rate-knob-decimal,rate-knob-long}
        suspend/{gc-count,non-gc-count,sampler-reason})
    expect_status 0 epconform run "${scenarios[@]}" --target "dotnet@$1" --repeat 10 --json ten.json
    # An inconclusive attempt is no verdict, and another is made in its place.
    expect_equal "$(jq -r '.results | map(select(.outcome != "unsupported")) | group_by(.scenario)
        | map(map(.attempts - ["inconclusive"] | if length == 10 then .[] else "too-few" end)
            | unique | join("+")) | join(" ")' ten.json)" "${*:2}"
}

nightly_test_10_0_0_lacks_the_backports_ten_times_in_a_row() {
    expect_ten_times 10.0.0 pass pass fail fail fail fail pass pass pass
}

nightly_test_10_0_11_has_the_backports_ten_times_in_a_row() {
    expect_ten_times 10.0.11 pass pass pass pass fail fail pass pass pass
    expect_status 0 epconform report --verbose ten.json
    expect_output 'measured 80 ms'
}

test_compare_tells_the_two_builds_apart() {
    local version
    for version in 10.0.0 10.0.11; do
        expect_status 0 epconform run sampler/{default-rate,managed-sample-type,rate-knob} \
            --target dotnet@$version --json $version.json
    done
    expect_status 0 epconform compare 10.0.{0,11}.json --json comparison.json
    expect_equal "$(jq -r '[.fixed[].scenario] | unique | join(" ")' comparison.json)" \
        'sampler/managed-sample-type sampler/rate-knob'
    expect_status 1 epconform compare 10.0.{11,0}.json
}

# expect_alike HOST RUNTIME LEAST: at least that many cases run on both, since a host runs no C#
# and has commands of .NET 11. They differ only where one of the two has a known defect.
expect_alike() {
    expect_same_outcomes "$runs/$1.json" "$runs/$2.json" '[.first, .second]
        | any(.outcome == "unsupported") or (any(.outcome == "pass") and all(.expected))'
    local shared
    shared=$(jq -s '[.[].results] | transpose | map(select(all(.outcome != "unsupported"))) | length' \
        "$runs/$1.json" "$runs/$2.json")
    ((shared >= $3)) || fail "only $shared cases ran on both $1 and $2"
}

test_coreclr_like_has_the_outcomes_of_coreclr() {
    expect_alike coreclr-like dotnet@10 310
}

test_nativeaot_like_has_the_outcomes_of_nativeaot() {
    expect_alike nativeaot-like nativeaot 235
}

test_the_suite_reads_a_hundred_runtime_events() {
    expect_status 0 epconform coverage "$runs"/dotnet@{10,11}.json --json coverage.json
    jq -e '.totals[0] | .all == 158 and .checked >= 100' coverage.json >/dev/null || fail "$(cat output)"
}

runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT
build agent agent-aot || exit
for runtime in "${real_runtimes[@]}" {coreclr,nativeaot,mono}-like; do
    scenarios=()
    [[ $runtime != dotnet@9 || -n ${NIGHTLY:-} ]] || scenarios=("${sample_for_9[@]}")
    epconform run "${scenarios[@]}" --target "$runtime" --json "$runs/$runtime.json" | tail -n 2
done
run_tests

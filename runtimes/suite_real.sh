#!/usr/bin/env bash
# Runs the whole suite on real runtimes, and holds the outcomes against what was measured on them
# by other means, against the hosts, and against docs/findings.md.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"
# shellcheck source=runtimes/outcomes.sh
source "$root/runtimes/outcomes.sh"

real_runtimes=(8.0.15 9.0.4 10.0.0 10.0.12 nativeaot)

target_of() {
    case $1 in
    [0-9]*) echo "dotnet:$("$root/tools/dotnet-root" "$1")" ;;
    *) echo "$1" ;;
    esac
}

# outcomes RUNTIME SCENARIO: those of its cases that ran, each kind once.
outcomes() {
    jq -r --arg id "$2" '[.results[] | select(.scenario == $id and .outcome != "unsupported")
        | .outcome] | unique | join(" ")' "$runs/$1.json"
}

# expect_outcome OUTCOME SCENARIO RUNTIME...
expect_outcome() {
    local runtime
    for runtime in "${@:3}"; do
        expect_equal "$2 on $runtime: $(outcomes "$runtime" "$2")" "$2 on $runtime: $1"
    done
}

test_every_case_is_as_expected_on_every_runtime() {
    local runtime
    for runtime in "${real_runtimes[@]}"; do
        expect_status 0 epconform report "$runs/$runtime.json"
    done
}

test_known_defects_are_caught_where_they_are() {
    expect_outcome fail ipc/zero-buffer 8.0.15 9.0.4
    expect_outcome pass ipc/zero-buffer 10.0.0 10.0.12
    expect_outcome fail sampler/managed-sample-type 9.0.4 10.0.0
    expect_outcome pass sampler/managed-sample-type 8.0.15 10.0.12
    expect_outcome fail payload/self-describing-bool 8.0.15 10.0.12
    expect_outcome pass payload/self-describing-bool {coreclr,nativeaot,mono}-like
    expect_outcome fail shutdown/unhandled-exception 8.0.15 9.0.4 10.0.0 10.0.12
    expect_outcome pass shutdown/unhandled-exception {coreclr,nativeaot,mono}-like
    expect_outcome fail binder/version-mismatch-result 10.0.12
}

test_goldens_hold_from_8_to_10() {
    local scenario
    for scenario in suspend/{gc-count,non-gc-count,sampler-reason} binder/start-stop-pairing; do
        grep -q 'golden:' "$root/scenarios/$scenario.yaml" || fail "$scenario has no golden"
        expect_outcome pass "$scenario" 8.0.15 9.0.4 10.0.0 10.0.12 coreclr-like
    done
}

# expect_ten_times VERSION OUTCOME...: one for each scenario, in the order of their ids.
expect_ten_times() {
    local scenarios=(binder/start-stop-pairing
        sampler/{default-rate,managed-sample-type,rate-knob,rate-knob-decimal,rate-knob-long}
        suspend/{gc-count,non-gc-count,sampler-reason})
    expect_status 0 epconform run "${scenarios[@]}" --target "$(target_of "$1")" --repeat 10 --json ten.json
    # An inconclusive attempt is no verdict, and another is made in its place.
    expect_equal "$(jq -r '.results | map(select(.outcome != "unsupported")) | group_by(.scenario)
        | map(map(.attempts - ["inconclusive"] | if length == 10 then .[] else "too-few" end)
            | unique | join("+")) | join(" ")' ten.json)" "${*:2}"
}

test_10_0_0_lacks_the_backports_ten_times_in_a_row() {
    expect_ten_times 10.0.0 pass pass fail fail fail fail pass pass pass
}

test_10_0_12_has_the_backports_ten_times_in_a_row() {
    expect_ten_times 10.0.12 pass pass pass pass fail fail pass pass pass
    expect_status 0 epconform report --verbose ten.json
    expect_output 'measured 80 ms'
}

test_compare_tells_the_two_builds_apart() {
    expect_status 0 epconform compare "$runs"/10.0.{0,12}.json --json comparison.json
    expect_equal "$(jq -r '[.fixed[].scenario] | unique | join(" ")' comparison.json)" \
        'sampler/managed-sample-type sampler/rate-knob'
    expect_status 1 epconform compare "$runs"/10.0.{12,0}.json
}

# expect_alike HOST RUNTIME: they differ only where the host passes and the runtime has a defect.
expect_alike() {
    expect_same_outcomes "$runs/$1.json" "$runs/$2.json" \
        '.first.outcome == "pass" and .second.outcome == "fail" and .second.expected'
}

test_coreclr_like_has_the_outcomes_of_coreclr() {
    expect_alike coreclr-like 10.0.12
}

test_nativeaot_like_has_the_outcomes_of_nativeaot() {
    expect_alike nativeaot-like nativeaot
}

test_the_findings_list_every_defect() {
    local scenario
    for scenario in $(jq -r '.results[] | select(.outcome == "fail") | .scenario' "$runs"/*.json | sort -u); do
        grep -qE "^\| [^|]*\`$scenario\`" "$root/docs/findings.md" || fail "docs/findings.md lacks $scenario"
    done
}

runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT
(cd "$runs" && expect_status 0 ninja -C "$root" agent agent-aot) || exit 1
for runtime in "${real_runtimes[@]}" {coreclr,nativeaot,mono}-like; do
    epconform run --target "$(target_of "$runtime")" --json "$runs/$runtime.json" | tail -n 2
done
run_tests

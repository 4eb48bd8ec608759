#!/usr/bin/env bash
# `epconform list findings`, and the known failures that name a finding.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

test_the_page_is_up_to_date() {
    diff <(epconform list findings && echo) <(sed -n '/^## How to read/q; /^## /,$p' "$root/docs/findings.md") ||
        fail "docs/findings.md is out of date: run tools/findings-page"
}

test_no_known_failure_of_a_real_runtime_is_left_off_the_page() {
    ! grep -E '\breason:' "$root"/runtimes/{dotnet,nativeaot,mono}/known*.yaml ||
        fail "describe these in runtimes/findings.yaml, and name them with \`finding\`"
}

# own_finding ENTRY...: a copy of the data with the finding `mine`, and these known failures of CoreCLR.
own_finding() {
    mkdir -p home
    cp -r "$root"/{fixtures,runtimes,scenarios} home
    export EPCONFORM_HOME=$PWD/home
    echo '  mine: {text: A | B<T>., impact: loss}' >>home/runtimes/findings.yaml
    local entry
    for entry; do
        echo "  - {$entry, checks: {count: {values: {count: 0}}}}" >>home/runtimes/dotnet/known-failures.yaml
    done
}

test_builds_and_command_follow_from_the_entries() {
    own_finding 'finding: mine, scenario: suspend/gc-count, versions: [">=8.0.6 <9", "10"]'
    expect_status 0 epconform list findings
    expect_output '| **Regression in CoreCLR 8.0.6.** A \| B\<T>. | CoreCLR 8.0.6 to 8.0.34, 10 |'
    expect_output "| \`suspend/gc-count --target dotnet@10\` | not searched |"
}

test_a_defect_as_old_as_its_feature_is_no_regression() {
    own_finding 'finding: mine, scenario: userevents/rundown'
    expect_status 0 epconform list findings
    expect_output '| A \| B\<T>. | CoreCLR 10 to 11 |'
}

test_mistakes_are_refused() {
    own_finding
    expect_status 2 epconform list findings
    expect_output "no known failure names 'mine'"
    own_finding 'finding: yours, scenario: suspend/gc-count'
    expect_status 2 epconform list findings
    expect_output "there is no finding 'yours'"
    own_finding 'finding: mine, reason: Twice., scenario: suspend/gc-count'
    expect_status 2 epconform list findings
    expect_output "\`finding\` gives the \`reason\`"
}

test_a_run_shows_the_findings_text_nature_and_link() {
    echo 'format: 2
failures:
  - {scenario: sampler/rate-knob-decimal, finding: no-sampling-rate, checks: {interval: {values: {header_ms: 80}}}}' >known.yaml
    expect_status 0 epconform run sampler/rate-knob-decimal --target coreclr-like --no-known-failures \
        --known-failures known.yaml --json result.json
    expect_equal "$(jq -r '.results[].failures[] | [.known[:32], .nature, .link] | join(" ")' result.json)" \
        'DOTNET_EventPipeThreadSamplingRa by-design https://github.com/dotnet/runtime/pull/128843'
}

test_a_folder_of_that_name_is_listed_instead() {
    mkdir findings
    cp "$root/scenarios/session/level-zero-runtime.yaml" findings
    expect_status 0 epconform list findings
    expect_output 'Level 0 means every level'
}

run_tests

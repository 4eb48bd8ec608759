#!/usr/bin/env bash
# `epconform verify`, on traces that the harness did not record.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# record PROVIDER REQUEST...: the file `trace`, with no markers in it.
record() {
    printf '%s\n' "${@:2}" | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=trace \
        DOTNET_EventPipeConfig=$1 DOTNET_EventPipeRundown=0 "$host" >answers
}

record_ticks() {
    set_up
    record EpConform-Agent:0:5 'emit count=3'
}

test_a_trace_passes_or_fails_the_checks() {
    record_ticks
    ticks three.yaml 0 3
    ticks four.yaml 0 4
    expect_status 0 epconform verify three.yaml trace
    expect_status 0 epconform verify three.yaml - < <(cat trace)
    expect_status 1 epconform verify four.yaml trace --json results.json
    expect_output "four.yaml:6: check 'count' failed"
    expect_equal "$(result '.scenario, .target, .outcome')" 'four trace fail'
    expect_status 1 epconform report results.json
}

test_a_shipped_scenario_brings_its_golden() {
    set_up
    record Microsoft-Windows-DotNETRuntime:0x1:4 'gc count=3'
    expect_status 0 epconform verify suspend/gc-count trace
    record Microsoft-Windows-DotNETRuntime:0x1:4 'gc count=2'
    expect_status 1 epconform verify suspend/gc-count trace
    expect_output "check 'golden' failed"
}

test_a_kept_trace_gives_the_verdict_of_its_run() {
    set_up
    ticks ticks.yaml 3 4
    runs 1 ticks.yaml --target host.yaml
    local live
    live=$(jq -c '.results[].failures' results.json)
    expect_status 1 epconform verify ticks.yaml "$(result .kept)/main.nettrace" --json results.json
    expect_equal "$(jq -c '.results[].failures' results.json)" "$live"
}

test_a_check_that_needs_a_reply_is_inconclusive() {
    record_ticks
    write reply.yaml 'title: Reply' 'session: {providers: [EpConform-Agent]}' \
        'steps: [{gc: {}, as: gc}]' \
        'expect: [{count: {of: EpConform-Agent/Tick, equals: "${gc.collections}"}}]'
    expect_status 3 epconform verify reply.yaml trace
    expect_output "the check 'count' needs a live run"
}

test_cases_and_sessions_are_chosen_by_name() {
    record_ticks
    ticks cases.yaml 0 '"${n}"' 'cases: {three: {with: {n: 3}}, four: {with: {n: 4}}}'
    expect_status 2 epconform verify cases.yaml trace
    expect_output 'with --case'
    expect_status 0 epconform verify cases.yaml trace --case three
    expect_status 1 epconform verify cases.yaml trace --case four
    write two.yaml 'title: Two' 'sessions: {a: {providers: [Other]}, b: {providers: [EpConform-Agent]}}' \
        'expect: [{absent: {of: "*"}}, {count: {of: EpConform-Agent/Tick, session: b, equals: 3}}]'
    expect_status 1 epconform verify two.yaml trace
    expect_status 0 epconform verify two.yaml trace --session b
    expect_status 2 epconform verify two.yaml trace --session c
}

test_another_session_s_checks_are_not_dropped_silently() {
    record_ticks
    write two.yaml 'title: Two' 'sessions: {a: {providers: [EpConform-Agent]}, b: {providers: [EpConform-Agent]}}' \
        'expect:' '  - count: {of: EpConform-Agent/Tick, equals: 3}' \
        '  - {name: second, count: {of: EpConform-Agent/Tick, session: b, equals: 9}}'
    expect_status 3 epconform verify two.yaml trace
    expect_output "the check 'second' needs the trace of the session b"
    expect_status 0 epconform verify two.yaml trace --session a
    expect_output "the check 'second' is not applied"
    echo '  - {name: both, count: {of: EpConform-Agent/Tick, same-as: {of: EpConform-Agent/Tick, session: b}}}' >>two.yaml
    expect_status 3 epconform verify two.yaml trace --session a
    expect_output "the check 'both' needs the trace of the session b"
}

test_the_assumed_runtime_decides_which_checks_apply() {
    record_ticks
    ticks ticks.yaml 0 3 '  - {absent: {of: "*"}, when: x.quiet}'
    echo 'capabilities: [{name: x.quiet, versions: ">=10"}]' >>host.yaml
    expect_status 0 epconform verify ticks.yaml trace
    expect_status 1 epconform verify ticks.yaml trace --like host.yaml
    expect_status 0 epconform verify ticks.yaml trace --like host.yaml --runtime-version 9.0.4
    echo 'version: 9.0.4' >>host.yaml
    expect_status 0 epconform verify ticks.yaml trace --like host.yaml
    expect_status 1 epconform verify ticks.yaml trace --like host.yaml --runtime-version 10
    expect_status 2 epconform verify ticks.yaml trace --runtime-version v10
}

test_a_damaged_trace_fails_and_bad_input_is_refused() {
    record_ticks
    ticks ticks.yaml 0 3
    head -c -1 trace >short
    expect_status 1 epconform verify ticks.yaml short
    expect_output "check 'trace."
    expect_status 2 epconform verify ticks.yaml answers
    expect_output 'answers: '
    expect_status 2 epconform verify ticks.yaml missing
    expect_status 2 epconform verify suspend trace
    expect_output 'name one'
    expect_status 2 epconform verify ticks.yaml trace --json trace
}

run_tests

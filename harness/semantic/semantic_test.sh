#!/usr/bin/env bash
# The semantic invariants in `run` and in `check --semantic`, with one added that the hosts break.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

with_a_broken_invariant() {
    set_up
    mkdir home
    cp -r "$root"/{fixtures,runtimes,scenarios} home
    write home/fixtures/catalogue/test.invariants 'format 1' 'provider EpConform-Agent' \
        'invariant low-ticks  Ticks are few.' 'on Tick' 'require index < 2'
    export EPCONFORM_HOME=$PWD/home
    ticks ticks.yaml 4 4
}

# everywhere STATUS CHECKS
everywhere() {
    write known.yaml 'format: 2' 'failures:' "  - {scenario: '*', reason: Too many., checks: {$2}}"
    runs "$1" ticks.yaml few.yaml --target host.yaml --known-failures known.yaml
}

test_every_case_is_judged_unless_it_tolerates_the_invariant() {
    with_a_broken_invariant
    runs 1 ticks.yaml --target host.yaml
    expect_output "check 'semantic.low-ticks' failed"
    expect_output 'Tick: index is 2'
    sed -i 's/via: ipc/tolerate: [semantic.low-tick]/' ticks.yaml
    runs 2 ticks.yaml --target host.yaml
    expect_output "did you mean 'low-ticks'"
    sed -i 's/low-tick/low-ticks/' ticks.yaml
    runs 0 ticks.yaml --target host.yaml
}

test_one_pinned_entry_covers_every_case_and_is_never_stale() {
    with_a_broken_invariant
    ticks few.yaml 1 1
    everywhere 0 'semantic.low-ticks: {values: {event: Tick, field: index, most: 3}}'
    everywhere 1 'semantic.low-ticks: {values: {event: Tick, field: index, most: 2}}'
    expect_output 'most: known 2, now 3'
    everywhere 2 'semantic.low-ticks: {values: {most: 3}}'
    expect_output 'needs `event` and `field`'
    everywhere 2 'count: {values: {event: Tick, field: index}}'
    expect_output 'can name only `semantic.` checks'
}

test_check_names_the_runtime_and_marks_its_known_defects() {
    with_a_broken_invariant
    sed -i 's/via: ipc/rundown: true/' ticks.yaml
    runs 1 ticks.yaml --target host.yaml --out kept
    local trace
    trace=$(find kept -name '*.nettrace' | head -n 1)
    expect_status 0 epconform check "$trace"
    expect_status 1 epconform check --semantic "$trace"
    expect_output 'runtime     coreclr '
    expect_output 'VIOLATED low-ticks: Ticks are few.'
    expect_output 'the trace has no GCStart: gc-pairs'
    expect_status 1 epconform verify ticks.yaml "$trace"
    printf '%s\n' "  - {scenario: '*', reason: Too many., link: 'https://example.org/1'," \
        '     checks: {semantic.low-ticks: {values: {event: Tick, field: index}}}}' \
        >>home/runtimes/dotnet/known-violations.yaml
    expect_status 0 epconform check --semantic "$trace"
    expect_output 'known     Too many. https://example.org/1'
    expect_status 0 epconform verify ticks.yaml "$trace"
    epconform check --semantic --json - <"$trace" >report.json
    expect_equal "$(jq -c '.semantic[] | select(.name == "low-ticks") | [.status, .violations[0].count]' report.json)" \
        '["known",2]'
    echo 'require index < 3' >>home/fixtures/catalogue/test.invariants
    expect_status 0 epconform check --semantic "$trace"
    expect_output 'also in   EpConform-Agent/Tick, 1 of 4 times'
}

run_tests

#!/usr/bin/env bash
# Shards, reruns, repeats and retries.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# The host, writing five events for each `emit` in the starts for which the condition holds.
host_that_emits_five_when() {
    wrapped_host moody "(($1)) || exec \"\$host\""'
        sed -u "s/^emit.*/emit count=5/" | "$host"'
}

test_four_shards_merged_equal_one_whole_run() {
    set_up
    local n steady='del(.started, .seconds) | .results[] |= del(.seconds, .kept, .failures[]?.detail)'
    for n in 1 2 3 4 5 6; do
        VIA='[ipc, startup]' ticks cases/$n.yaml $n $((n == 4 ? 9 : n))
    done
    ticks cases/7.yaml 1 1 'requires: [x.wings]'
    runs 1 cases --target host.yaml --target mono-like
    for n in 1 2 3 4; do
        epconform run cases --target host.yaml --target mono-like --shard $n/4 \
            --json shard-$n.json >output || expect_equal $? 1
        (($(jq '.results | length' shard-$n.json) < 26))
    done
    expect_status 1 epconform merge shard-{3,1,4,2}.json --json merged.json
    expect_output '4 of 26 cases are not as expected.'
    diff <(jq -S "$steady" results.json) <(jq -S "$steady" merged.json)
}

test_a_case_stays_in_its_shard_when_scenarios_are_added() {
    set_up
    local name before
    for name in {a..l}; do
        asks "cases/$name.yaml" gc
    done
    runs 0 cases --target host.yaml --shard 2/3
    before=$(result .scenario)
    [[ -n $before ]]
    mv results.json before.json
    for name in 0 cc gg; do
        asks cases/$name-new.yaml gc
    done
    runs 0 cases --target host.yaml --shard 2/3
    expect_equal "$(result '.scenario | select(endswith("new") | not)')" "$before"
    runs 0 cases --target host.yaml --shard 1/3
    expect_status 2 epconform merge results.json before.json
    expect_output 'shards of different plans'
}

test_an_empty_shard_is_no_failure() {
    set_up
    asks gc.yaml gc
    expect_status 0 epconform run gc.yaml --target host.yaml --shard 1/2 --json 1.json
    expect_status 0 epconform run gc.yaml --target host.yaml --shard 2/2 --json 2.json
    expect_status 0 epconform merge 1.json 2.json
    expect_output 'The case is as expected.'
}

test_only_what_failed_is_rerun() {
    set_up
    ticks mine/area/ticks.yaml '"${n}"' '"${n}"' 'cases: {one: {with: {n: 1}}, five: {with: {n: 5}}}'
    asks mine/area/other.yaml gc
    host_that_emits_five_when 1
    runs 1 mine --target host.yaml --target moody.yaml
    mv results.json first.json
    runs 1 --rerun-failed first.json
    expect_equal "$(result '.scenario, .case, .target')" 'area/ticks one moody.yaml'
    runs 0 --rerun-failed first.json --target mono-like
    expect_equal "$(result '.scenario, .case, .target')" 'area/ticks one mono-like'
    runs 2 --rerun-failed results.json
    expect_output 'every case in results.json was as expected'
}

test_one_failure_among_repeats_fails_the_case() {
    set_up
    ticks ticks.yaml 1 1
    host_that_emits_five_when 'starts == 2'
    runs 1 ticks.yaml --target moody.yaml --repeat 4
    expect_equal "$(result '.outcome, .attempts[]')" 'fail pass fail pass pass'
    expect_output '4 attempts: 3 pass, 1 fail'
    expect_equal "$(epconform dump "$(result .kept)/main.nettrace" | grep -c /Tick)" 5
}

test_fail_fast_stops_and_says_that_the_run_is_partial() {
    set_up
    ticks cases/a.yaml 1 2
    ticks cases/b.yaml 1 1
    runs 1 cases --target host.yaml --jobs 1 --fail-fast
    expect_outcomes a=fail
    expect_equal "$(jq .partial results.json)" true
}

# On a target that is declared slow, too few gaps are inconclusive, whatever the clock says.
unclear_check='  - interval: {of: EpConform-Agent/Tick, ms: 100000, header: false}'

test_an_inconclusive_case_is_retried_and_gives_no_verdict() {
    set_up
    ticks ticks.yaml 2 2 "$unclear_check"
    echo 'deadline-factor: 2' >>host.yaml
    runs 3 ticks.yaml --target host.yaml --retries 2
    expect_output '3 attempts: 3 inconclusive'
    expect_output 'No verdict'
    runs 3 ticks.yaml --target host.yaml --retries 0
    expect_equal "$(result '.outcome, .attempts')" 'inconclusive '
}

test_a_retry_that_settles_the_case_is_reported() {
    set_up
    ticks ticks.yaml 2 2 "$unclear_check"
    sed -i '/- count:/d' ticks.yaml
    wrapped_host moody '((starts > 2)) || exec "$host"; sed -u "s/^emit.*/emit count=50/" | "$host"'
    echo 'deadline-factor: 2' >>moody.yaml
    write known.yaml 'failures: [{scenario: ticks, check: interval, reason: Too fast.}]'
    runs 0 ticks.yaml --target moody.yaml --known-failures known.yaml
    expect_output 'after 3 attempts: 1 fail, 2 inconclusive'
    expect_empty_tmpdir
}

test_a_failure_is_never_retried() {
    set_up
    ticks ticks.yaml 2 3 "$unclear_check"
    echo 'deadline-factor: 2' >>host.yaml
    runs 1 ticks.yaml --target host.yaml
    expect_equal "$(result '.outcome, .attempts')" 'fail '
}

test_an_inconclusive_check_beside_a_known_failure_is_neither_hidden_nor_stale() {
    set_up
    ticks ticks.yaml 2 3 "$unclear_check"
    echo 'deadline-factor: 2' >>host.yaml
    local checks
    for checks in count 'count, interval'; do
        write known.yaml "failures: [{scenario: ticks, check: [$checks], reason: Broken.}]"
        runs 3 ticks.yaml --target host.yaml --known-failures known.yaml --retries 1
        expect_output 'inconclusive  ticks on host.yaml'
        expect_equal "$(result '.outcome, (.attempts | length), .stale')" 'fail 2 '
    done
}

run_tests

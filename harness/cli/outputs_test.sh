#!/usr/bin/env bash
# Report files, kept traces and exit statuses. No file of the user's is lost, and no secret shown.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

test_a_target_that_supports_nothing_can_be_made_to_fail() {
    set_up
    ticks ticks.yaml 1 1 'requires: [x.wings]'
    write winged.yaml 'extends: host.yaml' 'capabilities: [x.wings]'
    runs 0 ticks.yaml --target winged.yaml --target host.yaml
    runs 3 ticks.yaml --target host.yaml --junit junit --tap tap
    grep -q '<error.*every case is unsupported' junit
    grep -q '^not ok 1 - checks on host.yaml' tap
    expect_status 3 epconform report results.json
    expect_status 1 epconform report results.json --fail-if-all-unsupported
    runs 0 ticks.yaml --target winged.yaml --fail-if-all-unsupported
    runs 1 ticks.yaml --target winged.yaml --target host.yaml --fail-if-all-unsupported \
        --junit junit --tap tap
    grep -q '<error.*every case is unsupported' junit
    grep -q '^not ok 1 - checks on host.yaml' tap
    expect_status 1 epconform report results.json
    runs 0 ticks.yaml --target host.yaml --shard 1/1
    expect_status 3 epconform merge results.json
    runs 0 ticks.yaml --target host.yaml --fail-if-all-unsupported --shard 1/1
    expect_status 1 epconform merge results.json
    expect_output 'Nothing was checked'
}

test_a_run_that_is_refused_leaves_no_earlier_report() {
    set_up
    asks gc.yaml gc
    local mistake
    for mistake in none.yaml --jobs=0 --target=none --html=. --draft-known-failures=gc.yaml; do
        runs 0 gc.yaml --target host.yaml --junit junit.xml
        runs 2 gc.yaml --target host.yaml --junit junit.xml "$mistake"
        [[ ! -e results.json && ! -e junit.xml ]] || fail "a report outlived $mistake"
    done
    for mistake in 'report none' 'merge none' 'compare none none' 'backport same same'; do
        echo green >old.json
        # shellcheck disable=SC2086
        expect_status 2 epconform $mistake --json old.json
        [[ ! -e old.json ]] || fail "a report outlived $mistake"
    done
}

test_an_earlier_file_is_lost_only_once_it_has_been_replaced() {
    set_up
    asks gc.yaml gc
    echo mine >real.json
    ln -s real.json results.json
    runs 2 none.yaml
    expect_equal "$(echo real.json*) $(cat real.json.earlier)" 'real.json.earlier mine'
    runs 0 gc.yaml --target host.yaml
    chmod 600 real.json
    runs 0 gc.yaml --target host.yaml
    expect_outcomes gc=pass
    [[ -L results.json ]] || fail "$(ls -l)"
    expect_equal "$(echo real.json*) $(cat real.json.earlier)" 'real.json real.json.earlier mine'
    expect_equal "$(stat -c %a real.json)" 600
}

test_a_report_never_replaces_an_input() {
    set_up
    asks scenarios/gc.yaml gc
    write scenarios/work.cs 'class Work {}'
    fake_agent agent
    runs 0 scenarios --target agent.yaml
    local file
    for file in scenarios/gc.yaml scenarios/work.cs agent.sh; do
        cp $file before
        expect_status 2 epconform run scenarios --target agent.yaml --json $file
        expect_output "will not write over $file"
        cmp $file before
    done
    expect_status 2 epconform run --rerun-failed results.json --tap results.json
    expect_outcomes gc=pass
}

test_a_step_summary_and_a_redirected_stream_are_added_to() {
    set_up
    asks gc.yaml gc
    printf 'Built in 3 s' | tee log >summary
    GITHUB_STEP_SUMMARY=$work/summary runs 0 gc.yaml --target host.yaml --markdown summary
    expect_equal "$(head -n 2 summary | cut -c 1-12 | xargs)" 'Built in 3 s ## EventPipe'
    GITHUB_STEP_SUMMARY=$work/summary runs 2 none.yaml --markdown summary
    expect_equal "$(grep -c 'Built\|^## ' summary)" 2
    epconform run gc.yaml --target host.yaml --tap /dev/fd/3 3>>log >/dev/null
    expect_equal "$(head -n 1 log)" 'Built in 3 sTAP version 13'
}

test_accepting_a_golden_keeps_a_symbolic_link() {
    set_up
    ticks ticks.yaml 1 1 '  - golden: {name: ticks, of: EpConform-Agent/Tick}'
    mkdir goldens
    ln -s ../shared.golden goldens/ticks.golden
    local count
    for count in 1 2; do
        sed -i "s/\(count\|equals\): [0-9]/\1: $count/" ticks.yaml
        expect_status 0 epconform golden record ticks.yaml --target host.yaml --repeat 1
        expect_status 0 epconform golden accept ticks.yaml
        [[ -L goldens/ticks.golden && ! -e goldens/ticks.golden.pending ]] || fail "$(ls -l goldens)"
        expect_equal "$(grep -c Tick shared.golden)" $count
    done
}

test_the_callers_environment_stays_out_of_reports() {
    set_up
    export PRIVATE=private-value FEED_TOKEN=token-value
    write env.yaml 'title: A tool fails' 'steps: [{tool: [sh, -c, "env; exit 1"]}]'
    runs 1 env.yaml --target host.yaml
    expect_output TMPDIR=
    expect_status 1 grep -e -value results.json
    asks gc.yaml gc
    fake_agent agent 'gc=echo "got $A" >&2; exit 3'
    echo 'env: {A: "${env.FEED_TOKEN}"}' >>agent.yaml
    runs 1 gc.yaml --target agent.yaml --env "B=$FEED_TOKEN"
    expect_output 'got ***'
    expect_no_output token-value
    expect_status 1 grep -e -value results.json
    runs 2 --rerun-failed results.json
    expect_output 'has a secret masked in B=***'
}

test_every_output_is_tried_before_a_case_runs() {
    set_up
    asks gc.yaml gc
    fake_agent agent 'gc=touch "$work/ran"'
    local option long
    long=$(printf '%0300d' 0)
    for option in --tap --draft-known-failures --out; do
        runs 2 gc.yaml --target agent.yaml "$option" gc.yaml/below
        runs 2 gc.yaml --target agent.yaml "$option" "$long"
    done
    runs 2 gc.yaml --target agent.yaml --tap same --draft-known-failures same
    expect_output 'would both write to same'
    [[ ! -e ran ]] || fail "the case ran"
}

test_traces_that_cannot_be_kept_are_not_lost_in_silence() {
    set_up
    ticks ticks.yaml 1 1
    runs 0 ticks.yaml --target host.yaml --keep --out out
    local folder=(out/*)
    rm -r "${folder[0]}" && touch "${folder[0]}"
    runs 2 ticks.yaml --target host.yaml --keep --out out
    expect_output 'the traces of ticks, and perhaps of others, were not kept: cannot make the folder'
    expect_outcomes ticks=pass
}

test_a_reused_folder_keeps_no_trace_of_an_earlier_attempt() {
    set_up
    ticks ticks.yaml 1 2
    ticks other.yaml 1 2
    runs 1 ticks.yaml other.yaml --target host.yaml --out out --keep --repeat 2
    expect_equal "$(find out -name '*.nettrace' | wc -l)" 4
    ticks ticks.yaml 1 1
    runs 0 ticks.yaml --target host.yaml --out out
    expect_equal "$(find out -name '*.nettrace' | grep -c /ticks/)" 0
    expect_equal "$(find out -name '*.nettrace' | grep -c /other/)" 2
}

test_run_merge_and_report_agree_on_an_unusable_target() {
    set_up
    ticks ticks.yaml 1 2
    write missing.yaml 'command: [./missing]'
    runs 2 ticks.yaml --target host.yaml --target missing.yaml --shard 1/1
    expect_status 2 epconform report results.json
    expect_status 2 epconform merge results.json
}

test_a_report_never_replaces_a_named_input() {
    set_up
    ticks ticks.yaml 1 1
    write known.yaml 'failures: []'
    local input
    for input in ticks.yaml host.yaml known.yaml; do
        expect_status 2 epconform run ticks.yaml --target host.yaml --known-failures known.yaml \
            --json $input
        expect_output "will not write over $input"
    done
}

test_two_spellings_of_one_report_file_are_refused() {
    expect_status 2 epconform run suspend/gc-count --json out --junit ./out
    expect_output 'would both write'
}

run_tests

#!/usr/bin/env bash
# What the user named is what runs, and what a run leaves behind is its own.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

test_a_local_folder_is_not_taken_for_the_area_of_that_name() {
    set_up
    mkdir suspend
    runs 0 suspend/ --only suspend/gc-count --target coreclr-like
    ticks suspend/mine.yaml 1 2
    runs 1 suspend/ --target host.yaml
    expect_outcomes mine=fail
    runs 2 suspend --target host.yaml
    expect_output "write ./suspend for the folder, or 'suspend/*' for the area"
    runs 0 'suspend/*' --only suspend/gc-count --target coreclr-like
}

test_a_folder_gives_its_scenarios_whatever_their_case() {
    set_up
    ticks cases/BAD.YAML 1 2
    ticks cases/good.Yml 1 1
    runs 1 cases --target host.yaml
    expect_outcomes BAD=fail good=pass
    rerun 1
}

test_a_case_is_sought_only_among_the_selected_scenarios() {
    set_up
    VIA='[ipc, startup]' ticks cases/a.yaml 1 1
    VIA='[ipc, suspended]' ticks cases/b.yaml 1 1
    runs 2 cases --target host.yaml --only a --case ipc --case suspended
    expect_output "no case is selected by --case 'suspended'"
}

test_a_failed_case_that_is_gone_is_not_quietly_left_out_of_a_rerun() {
    set_up
    VIA='[ipc, startup]' ticks ticks.yaml 1 2
    runs 1 ticks.yaml --target host.yaml
    VIA='[ipc, suspended]' ticks ticks.yaml 1 1
    runs 2 --rerun-failed results.json
    expect_output 'only 1 of the 2 cases to run again still exist'
    runs 0 ticks.yaml --rerun-failed results.json
}

test_a_dash_is_standard_input() {
    set_up
    ticks ticks.yaml 1 2
    runs 1 - --target host.yaml <ticks.yaml
    expect_outcomes stdin=fail
    write known.yaml 'failures: [{scenario: ticks, check: count, reason: Broken.}]'
    runs 0 ticks.yaml --target host.yaml --target mono-like --known-failures - <known.yaml
}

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

# hanging_agent VERB: hangs.yaml, which never answers the verb.
hanging_agent() {
    fake_agent hangs "$1=sleep 60"
    echo 'deadline-factor: 0.1' >>hangs.yaml
}

test_a_target_that_hangs_in_every_case_is_given_up_on() {
    set_up
    local n
    for n in {10..29}; do
        asks "cases/$n.yaml" gc
    done
    hanging_agent gc
    runs 1 cases --target hangs.yaml --target host.yaml --jobs 8
    expect_output 'Gave up on hangs.yaml, with 16 cases not run: the target hung in 4 of its first 4 cases'
    expect_equal "$(result .outcome | tr ' ' '\n' | sort | uniq -c | xargs)" '16 error 4 fail 20 pass'
    expect_no_process_left
    runs 1 cases --target hangs.yaml --only '1[0-5]' --jobs 6 --keep-going
    expect_no_output 'Gave up'
}

test_one_area_that_hangs_does_not_end_the_run() {
    set_up
    local n
    for n in {1..6}; do
        asks "cases/a/$n.yaml" load
        asks "cases/b/$n.yaml" gc
    done
    hanging_agent load
    runs 1 cases --target hangs.yaml --jobs 4
    expect_equal "$(result .outcome | tr ' ' '\n' | sort | uniq -c | xargs)" '6 fail 6 pass'
}

run_tests

#!/usr/bin/env bash
# Signals to the harness.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# Starts a command whose target gets stuck after it has forked, and waits until it is. The harness,
# its workers and the target all hold the pipe `alive`, so its end means that they have all gone.
start_stuck() {
    set_up
    mkfifo alive
    local get_stuck='exec 9>"$work/alive"; trap "" TERM INT HUP
        '${DETACH-setsid}' sleep 600 & echo $! >>"$work/pids"; echo stuck >&9; wait'
    fake_agent stuck "gc=$get_stuck"
    wrapped_host stuck-early "$get_stuck"
    echo 'deadline-factor: 100' | tee -a stuck.yaml >>stuck-early.yaml
    asks cases/a.yaml unload
    asks cases/b.yaml gc
    asks cases/c.yaml unload
    "$EPCONFORM" "$@" >output 2>&1 9>alive &
    harness=$!
    exec 8<alive
    read -rt 60 -u 8 || fail "the target did not get stuck:"$'\n'"$(cat output)"
}

# ends_on SIGNAL STATUS
ends_on() {
    local status=0
    kill -s "$1" "$harness"
    wait "$harness" 2>/dev/null || status=$?
    expect_equal $status "$2"
    timeout 60 cat <&8 || fail "a process outlived the harness"
    expect_no_process_left
}

leaves_partial_results() {
    start_stuck run cases --target stuck.yaml --jobs 1 --json results.json --junit junit.xml \
        --shard 1/1 --draft-known-failures draft.yaml
    ends_on "$1" 3
    expect_output 'No verdict: the run was interrupted after 1 case.'
    expect_equal "$(jq .partial results.json)" true
    expect_outcomes a=pass
    grep -q interrupted junit.xml
    [[ ! -e draft.yaml ]]
    expect_empty_tmpdir
}

test_sigint_leaves_partial_results() {
    leaves_partial_results INT
}

test_sigterm_leaves_partial_results_that_nothing_takes_for_whole() {
    leaves_partial_results TERM
    mv results.json partial.json
    runs 0 cases/a.yaml --target stuck.yaml
    expect_status 2 epconform compare results.json partial.json
    expect_output interrupted
    expect_status 2 epconform compare partial.json results.json
    expect_output interrupted
    expect_status 2 epconform merge partial.json
    expect_output interrupted
    expect_status 2 epconform run --rerun-failed partial.json
    expect_output 'is from a partial run'
    expect_status 3 epconform report partial.json
}

test_sigkill_leaves_no_process_and_no_folder() {
    start_stuck run cases --target stuck.yaml --json results.json
    ends_on KILL 137
    [[ ! -e results.json ]]
    expect_empty_tmpdir
}

test_posix_alone_leaves_no_process_and_no_folder_either() {
    export EPCONFORM_PLAIN_POSIX=1
    # Without Linux's extras, only what stays in the target's process group can be found.
    DETACH='' start_stuck run cases --target stuck.yaml
    ends_on KILL 137
    expect_empty_tmpdir
}

test_a_killed_worker_leaves_no_process_and_no_folder() {
    set_up
    fake_agent killer 'gc=setsid sleep 600 & echo $! >>"$work/pids"; kill -KILL $PPID; wait'
    asks cases/a.yaml gc
    asks cases/b.yaml unload
    # The harness inherits `cat` as a child, which is no orphan.
    local status=0
    (exec > >(cat >output && touch whole) && exec "$EPCONFORM" run cases --target killer.yaml \
        --jobs 1 --json results.json) || status=$?
    expect_equal $status 3
    expect_outcomes a=error b=pass
    expect_no_process_left
    expect_empty_tmpdir
    timeout 60 sh -c 'until [ -e whole ]; do sleep 0.01; done'
    expect_output 'worker failed: it was killed by SIGKILL'
}

test_an_interrupted_backport_compares_nothing() {
    start_stuck backport host.yaml stuck.yaml cases
    ends_on TERM 3
    expect_output 'nothing was compared'
}

test_a_killed_doctor_leaves_no_process() {
    start_stuck doctor --target stuck-early.yaml
    ends_on KILL 137
    expect_empty_tmpdir
}

run_tests

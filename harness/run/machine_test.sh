#!/usr/bin/env bash
# An untidy machine: no room for files, odd temporary folders, closed streams, other runs.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# with_file_limit KIB COMMAND...
with_file_limit() {
    (ulimit -f "$1" && "${@:2}")
}

test_no_room_for_a_trace_is_an_error_and_not_the_targets_fault() {
    set_up
    VIA='[ipc, startup]' ticks ticks.yaml 20000 20000
    expect_status 3 with_file_limit 32 epconform run ticks.yaml --target host.yaml --json results.json
    expect_outcomes ticks=error ticks=error
    expect_equal "$(grep -c 'cannot store the trace: File too large' output)" 2
    expect_equal "$(find "$TMPDIR" -name 'epconform-??????????')" ''
}

test_no_room_for_a_report_spares_the_old_one_and_the_others() {
    set_up
    asks gc.yaml gc
    echo old >page.html
    expect_status 2 with_file_limit 4 epconform run gc.yaml --target host.yaml --html page.html \
        --json results.json
    expect_output 'cannot write page.html: File too large'
    expect_equal "$(echo page.html*) $(cat page.html*)" 'page.html.earlier old'
    expect_outcomes gc=pass
    expect_status 2 epconform run gc.yaml --target host.yaml --json /dev/full
    expect_output 'No space left on device'
}

test_any_tmpdir_will_do() {
    set_up
    VIA='[ipc, startup, suspended]' ticks ticks.yaml 1 1
    local folder long
    long=$work/$(printf '%0200d/%0200d' 0 0)
    mkdir -p "$long" 'é b' 'a,b' '{pid}' '[*'
    for folder in "$long" "$work/é b" "$work/a,b" "$work/{pid}" "$work/[*" "$work/none" tmp ''; do
        TMPDIR=$folder runs 0 ticks.yaml --target host.yaml
    done
    ticks wrong.yaml 1 2
    TMPDIR=$long runs 1 wrong.yaml --target host.yaml
    [[ $(result .kept) == "$long"/* ]]
}

test_closed_standard_streams_do_not_reach_the_target() {
    set_up
    ticks ticks.yaml 1 1
    epconform run ticks.yaml --target host.yaml --json results.json <&- 2>&- >output ||
        fail "$(cat output)"
    expect_outcomes ticks=pass
}

test_two_runs_at_once_keep_apart() {
    set_up
    # Each run's case waits for the other's, so they do overlap.
    mkfifo meeting
    wrapped_host one '((starts == 0)) || echo >"$work/meeting"; exec "$host"'
    wrapped_host other '((starts == 0)) || read -r <"$work/meeting"; exec "$host"'
    ticks one/ticks.yaml 3 1
    ticks other/ticks.yaml 5 1
    epconform run other --target other.yaml --json other.json >other.txt &
    runs 1 one --target one.yaml
    expect_status 1 wait $!
    expect_equal "$(epconform dump "$(result .kept)/main.nettrace" | grep -c /Tick)" 3
    mv other.json results.json
    expect_equal "$(epconform dump "$(result .kept)/main.nettrace" | grep -c /Tick)" 5
}

test_more_jobs_than_open_files_do_not_hang() {
    set_up
    ticks ticks.yaml 1 1
    (ulimit -n 64 && expect_status 0 timeout 20 "$EPCONFORM" run ticks.yaml --target host.yaml --jobs 100)
}

test_a_target_that_is_kept_from_the_processor_is_inconclusive() {
    set_up
    local core rival
    core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    fake_agent starved "gc=exec taskset -c $core nice -n 19 sh -c 'while :; do :; done'"
    echo 'deadline-factor: 0.04' >>starved.yaml
    asks gc.yaml gc
    timeout 60 taskset -c "$core" sh -c 'while :; do :; done' &
    rival=$!
    epconform run gc.yaml --target starved.yaml --retries 0 --json results.json >output || :
    kill $rival
    expect_outcomes gc=inconclusive
    expect_output 'the machine is too busy'
}

# limited OPTION VALUE STATUS ARGUMENT...: `runs` under that limit.
limited() {
    (ulimit "$1" "$2" && runs "${@:3}")
}

test_a_limit_that_spoils_a_case_is_named_in_an_error() {
    set_up
    limited -n 64 3 session/sixty-four --target host.yaml
    expect_equal "$(result '.outcome + " " + .excuse')" 'error limit'
    expect_output 'open files (ulimit -n is 64, and'
    fake_agent dies 'gc=exit 1'
    asks gc.yaml gc
    limited -v 2000000 3 gc.yaml --target dies.yaml
    expect_output 'address space (ulimit -v is 2000000, and'
    limited -t 100 3 gc.yaml --target dies.yaml
    expect_output 'ulimit -t is 100'
    write mute.yaml 'command: ["false"]'
    limited -d 500000 2 gc.yaml --target mute.yaml
    expect_output 'ulimit -d is 500000'
}

test_a_limit_excuses_nothing_that_it_cannot_have_caused() {
    set_up
    ticks wrong.yaml 1 2
    limited -n 64 1 wrong.yaml --target host.yaml
    fake_agent dies 'gc=exit 1'
    asks gc.yaml gc
    limited -n 256 1 gc.yaml --target dies.yaml
}

test_posix_alone_is_enough() {
    set_up
    export EPCONFORM_PLAIN_POSIX=1
    VIA='[ipc, startup, suspended]' ticks cases/ticks.yaml 3 3
    PATH=$(dirname "$EPCONFORM"):$PATH expect_status 0 env epconform run cases --target host.yaml
    fake_agent bad 'gc=sleep 600 & echo $! >>"$work/pids"; kill -SEGV $$'
    asks gc.yaml gc
    runs 1 gc.yaml --target bad.yaml
    expect_output 'killed by SIGSEGV'
    expect_no_process_left
}

run_tests

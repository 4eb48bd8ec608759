#!/usr/bin/env bash
# A target that misbehaves fails its own case, and leaves nothing behind.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# fails_then_goes_on COMMANDS: an agent that does this in the first of two cases.
fails_then_goes_on() {
    set_up
    fake_agent bad "gc=$1"
    echo "deadline-factor: 10" >>bad.yaml
    asks cases/a.yaml gc
    asks cases/b.yaml unload
    runs 1 cases --target bad.yaml --jobs 1
    expect_outcomes a=fail b=pass
    expect_no_process_left
}

test_a_crash_is_reported_with_its_signal_and_last_output() {
    fails_then_goes_on 'echo heap is corrupt >&2; kill -SEGV $$'
    expect_output "cases/a.yaml:2: check 'process' failed"
    expect_output "while performing the step 'gc'"
    expect_output 'the target was killed by SIGSEGV'
    expect_output 'heap is corrupt'
    grep -q 'heap is corrupt' "$(result '.kept // empty')/output.txt"
}

test_a_scenario_can_ask_for_a_crash_in_words_that_fit_every_system() {
    set_up
    fake_agent ends 'exit=echo ok; kill -ABRT $$'
    local way number=0
    for way in crash aborted '[0, aborted]' SIGABRT killed '{not: SIGABRT}'; do
        write "cases/$((++number)).yaml" 'title: It ends' 'steps: [{exit: {how: abort}}]' "exit: $way"
    done
    runs 1 cases --target ends.yaml
    expect_outcomes 1=pass 2=pass 3=pass 4=pass 5=fail 6=fail
}

test_an_early_exit_is_reported_with_its_status() {
    fails_then_goes_on 'printf "half a li"; exit 0'
    expect_output 'the target exited with status 0'
    expect_output 'half a li'
}

test_rubbish_is_reported_with_the_output_and_status_that_follow_it() {
    fails_then_goes_on 'printf "Fatal \033[31m\377\n"; read -r; echo at Main; exit 9'
    expect_output "check 'protocol' failed"
    expect_output "the line is not an answer: 'Fatal \\x1b[31m\\xff'"
    expect_output 'exited with status 9'
    expect_output 'at Main'
    expect_no_output $'\e'
}

test_an_answer_with_a_nul_in_it_is_no_answer() {
    fails_then_goes_on 'printf "ok\0rubbish\n"; exit'
    expect_output "check 'protocol' failed"
}

test_a_flood_on_standard_output_is_cut_short() {
    fails_then_goes_on 'exec tr "\0" x </dev/zero'
    expect_output 'the target printed over 1 MiB that is no answer'
    (($(wc -c <results.json) < 10000))
}

test_a_flood_of_answers_is_no_pass() {
    fails_then_goes_on 'exec yes ok'
    expect_output "check 'protocol' failed"
}

test_a_flood_on_standard_error_does_no_harm() {
    set_up
    fake_agent noisy 'gc=head -c 5000000 /dev/zero >&2'
    asks gc.yaml gc
    runs 0 gc.yaml --target noisy.yaml
}

test_a_bad_end_fails_the_case() {
    set_up
    fake_agent status 'end=echo leaked >&2; exit 7'
    fake_agent chatty 'end=echo goodbye'
    asks gc.yaml gc
    runs 1 gc.yaml --target status.yaml --target chatty.yaml
    expect_equal "$(result '.failures[].check')" 'process protocol'
    expect_output 'exit status 7'
    expect_output leaked
    expect_output goodbye
}

test_a_hang_ends_at_the_deadline_whatever_the_target_does_about_it() {
    set_up
    fake_agent stuck 'gc=trap "" TERM INT HUP; echo deadlocked >&2; exec sleep 600' \
        'unload=kill -STOP $$' 'finalize=exec sleep 600 <&- >&- 2>&-' \
        'throw=trap "exec sleep 600" EXIT' 'jit=exec yes >&2'
    echo 'deadline-factor: 0.15' >>stuck.yaml
    for verb in gc unload finalize throw jit; do
        asks cases/$verb.yaml $verb
    done
    runs 1 cases --target stuck.yaml --jobs 5 --retries 0 --keep-going
    # On a busy machine, the one that spins may never have had its time.
    [[ $(result '.failures[0].check // .outcome') =~ ^(deadline\ ){2}(deadline|inconclusive)(\ deadline){2}$ ]]
    expect_output 'still waiting after 3 s'
    expect_output 'deadlocked'
    expect_output 'while waiting for the exit at the end of input'
    expect_no_process_left
}

test_what_a_target_forks_ends_with_its_case() {
    set_up
    fake_agent forks 'gc=sleep 600 & echo $! >>"$work/pids"
        read -r pid < <(setsid sh -c "trap \"\" TERM; sleep 600 & echo \$!; wait")
        echo "$pid" >>"$work/pids"'
    asks gc.yaml gc
    runs 0 gc.yaml --target forks.yaml
    expect_equal "$(wc -l <pids)" 4
    expect_no_process_left
    expect_empty_tmpdir
}

test_a_stream_without_end_is_cut_at_the_limit() {
    set_up
    write endless.yaml 'title: Endless' 'session: {providers: [EpConform-Payload]}' \
        'steps: [{write: {event: Bytes, length: 60000, count: 1000}, repeat: 10000}]'
    runs 1 endless.yaml --target host.yaml
    expect_output 'the target streamed a trace of over 256 MiB'
    expect_equal "$(find "$TMPDIR" -name '*.nettrace')" ''
}

test_a_trace_file_without_end_is_cut_at_the_limit() {
    set_up
    fake_agent endless 'emit=truncate -s 300M "$DOTNET_EventPipeOutputPath"; exec sleep 600'
    VIA=startup ticks ticks.yaml 1 1
    runs 1 ticks.yaml --target endless.yaml
    expect_output 'the target wrote a trace of over 256 MiB'
    expect_no_process_left
}

test_a_trace_file_that_is_missing_or_no_trace_fails_the_case() {
    set_up
    fake_agent none
    fake_agent pipe 'emit=mkfifo "$DOTNET_EventPipeOutputPath"'
    fake_agent text 'emit=seq 100 >"$DOTNET_EventPipeOutputPath"'
    fake_agent empty 'emit=: >"$DOTNET_EventPipeOutputPath"'
    VIA=startup ticks ticks.yaml 1 1
    expect_status 1 timeout -s KILL 60 "$EPCONFORM" run ticks.yaml --json results.json \
        --target={none,pipe,text,empty}.yaml
    expect_equal "$(result .outcome)" 'fail fail fail fail'
    expect_output 'the target wrote no trace file'
    expect_output 'not a NetTrace file'
}

run_tests

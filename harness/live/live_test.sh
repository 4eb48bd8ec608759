#!/usr/bin/env bash
# `check --semantic` on a running process and on a command, with a host as the runtime.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

host=$(dirname "$EPCONFORM")/host-coreclr-like

# Starts a host with a temporary folder of its own. It takes requests on descriptor 3, and ends with the test.
start_host() {
    mkdir tmp
    mkfifo requests answers
    TMPDIR=$PWD/tmp "$host" <requests >answers &
    pid=$!
    exec 3>requests 4<answers
    read -r _ <&4
}

# Waits until the check has a session, which the first bytes of its saved trace show.
await_session() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        [[ ! -s $1 ]] || return 0
        sleep 0.05
    done
    fail "no session began"
}

test_a_process_is_found_in_its_own_temporary_folder_and_nothing_is_left() {
    start_host
    mkdir ours
    TMPDIR=$PWD/ours expect_status 0 epconform check --semantic --process "$pid" --seconds 0.1 --provider Misspelt-Source
    expect_output "process $pid: ok"
    expect_output "no event came from Misspelt-Source"
    expect_equal "$(find ours tmp -type f)" ""
    echo gc >&3
    read -r answer _ <&4
    expect_equal "$answer" ok
}

test_an_error_that_an_event_source_reports_is_a_violation() {
    expect_status 1 epconform check --semantic --provider EpConform-Broken -- "$host" <<<broken-provider
    expect_output "VIOLATED source-errors"
    expect_output "Unsupported type"
}

test_an_interrupt_stops_the_session_and_gives_the_verdict() {
    start_host
    "$EPCONFORM" check --semantic --process "$pid" --seconds 600 --provider EpConform-Agent --save saved.nettrace >output 2>&1 3>&- &
    local check=$!
    await_session saved.nettrace
    echo 'emit count=3' >&3
    read -r _ <&4
    kill -INT "$check"
    wait "$check" || fail "$(cat output)"
    expect_status 0 epconform dump saved.nettrace
    expect_equal "$(grep -c EpConform-Agent/ output)" 3
    expect_no_output GCStart
    expect_output DCEndComplete
}

test_a_process_that_cannot_be_traced_is_explained() {
    expect_status 2 epconform check --semantic --process 2147483647
    expect_output "there is no process 2147483647"
    expect_status 2 epconform check --semantic --process "$BASHPID" --save unused.nettrace
    expect_output "is not a .NET process"
    [[ ! -e unused.nettrace ]] || fail "an empty trace was left"
}

test_what_would_force_a_gc_is_refused_before_anything_runs() {
    local provider
    for provider in Microsoft-Windows-DotNETRuntime microsoft-windows-dotnetruntime:0x800000 Microsoft-DotNETRuntimeMonoProfiler:gcheapdump '*'; do
        expect_status 2 epconform check --semantic --provider "$provider" -- touch ran
        expect_output "--provider $provider: "
    done
    echo precious >there
    expect_status 2 epconform check --semantic --save there -- touch ran
    expect_equal "$(cat there)" precious
    [[ ! -e ran ]] || fail "the command ran"
}

test_bad_usage_is_named() {
    expect_status 2 epconform check --process 1
    expect_output "--process is for --semantic"
    expect_status 2 epconform check --semantic --seconds 1 a.nettrace
    expect_output "--seconds is for --semantic with --process PID or -- COMMAND"
    expect_status 2 epconform check --semantic a.nettrace -- true
    expect_output "give only one of"
    expect_status 2 epconform check --semantic --seconds 0 -- true
    expect_output "--seconds takes a number above 0"
    expect_status 2 epconform check --semantic -- ./missing
    expect_output "cannot run ./missing"
    expect_status 2 epconform check --semantic -- sh -c 'exit 7'
    expect_output "sh ended with status 7, and started no .NET runtime"
}

test_a_command_keeps_its_input_output_and_status() {
    expect_status 0 epconform check --semantic -- "$host" <<<gc
    expect_output "hello protocol=1"
    expect_status 1 epconform check --semantic -- "$host" <<<'exit code=42'
    expect_output "ended with status 42"
    epconform check --semantic --json -- "$host" <<<gc >report.json 2>output
    expect_output "hello protocol=1"
    expect_equal "$(jq -r '"\(.ok) \(.exit)"' report.json)" "true 0"
}

test_later_runtimes_are_not_left_paused_even_after_the_command() {
    # shellcheck disable=SC2016
    epconform check --semantic -- sh -c '"$0"; "$0"; (sleep 0.3; "$0") &' "$host" </dev/null | timeout 60 cat >output
    expect_equal "$(grep -c '^hello' output)" 3
}

test_a_command_is_ended_when_its_seconds_are_over() {
    mkfifo requests
    exec 3<>requests
    expect_status 0 epconform check --semantic --seconds 0.1 -- "$host" <requests
    expect_output ": ok"
}

run_tests

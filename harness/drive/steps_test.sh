#!/usr/bin/env bash
# The step `tool`, and trying a step again.
# shellcheck disable=SC2016 source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# expect_steps STATUS STEP...
expect_steps() {
    printf '%s\n' 'title: steps' 'steps:' "${@:2}" | sed '3,$s/^/  - /' >steps.yaml
    expect_status "$1" epconform run steps.yaml --target "${target:-coreclr-like}"
}

test_a_tool_finds_the_target_and_its_output_is_matched() {
    local list='tool: [sh, -c, "ls $TMPDIR/dotnet-diagnostic-$0-*; echo late >&2", "${pid}"]'
    expect_steps 0 "{$list, reply: {output: {matches: '.*-socket.late.'}}}"
    expect_steps 1 "{$list, reply: {output: {contains: elephant}}}"
}

test_a_tool_that_fails_is_a_failure_with_its_words() {
    expect_steps 1 'tool: [sh, -c, "echo no such process; exit 3"]'
    expect_output 'status is 3: no such process'
    expect_steps 0 '{tool: [sh, -c, "exit 3"], reply: {status: 3}}'
}

test_a_tool_that_is_missing_or_floods_is_not_the_target_s_fault() {
    expect_steps 3 'tool: [no-such-tool]'
    expect_output 'cannot start no-such-tool'
    expect_steps 3 'tool: [yes]'
    expect_output 'it printed over 1 MiB'
    expect_steps 2 'tool: ls -l'
    expect_output 'expected a program and its arguments, as a list'
}

test_only_a_tool_that_waits_uses_up_the_target_s_deadline() {
    printf 'extends: coreclr-like\ndeadline-factor: 0.05\n' >hasty.yaml
    target=hasty.yaml expect_steps 0 'tool: [bash, -c, "until ((SECONDS > 2)); do :; done"]'
    target=hasty.yaml expect_steps 1 'tool: [sleep, "60"]'
    expect_output deadline
}

test_eventually_tries_again_until_its_time_is_up() {
    local count='tool: [sh, -c, "printf x >>tries; cat tries"]'
    expect_steps 0 "{$count, reply: {output: xxx}, eventually: 20000}"
    expect_steps 1 "{$count, reply: {output: xxx}}"
    expect_steps 1 "{$count, reply: {output: y}, eventually: 20}"
}

test_a_tool_or_a_wait_may_follow_the_end_of_the_target() {
    expect_steps 0 quit 'tool: [sleep, "0.1"]' 'wait: 10'
    expect_steps 1 'tool: [sh, -c, "kill -KILL $0; sleep 60", "${pid}"]'
    expect_output SIGKILL
}

run_tests

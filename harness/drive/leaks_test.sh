#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

run_steps() {
    printf 'format: 2\ntitle: Repeats\nsteps: [%s]\n' "$1" >steps.yaml
    epconform run steps.yaml --target coreclr-like
}

test_threads_that_are_never_joined_leak() {
    expect_status 0 run_steps 'spawn: {work: sleep}, join, leaks: {rounds: 2}'
    expect_status 1 run_steps 'spawn: {work: sleep}, leaks: {rounds: 2}'
    expect_output "leaked is threads"
}

test_only_the_last_steps_are_repeated() {
    expect_status 0 run_steps 'spawn: {work: sleep}, ipc: ProcessInfo, leaks: {steps: 1}'
}

test_a_wrong_reply_in_a_later_round_fails() {
    local set='{command: SetEnvironmentVariable, payload: [{string: A}, {string: b}]}'
    expect_status 1 run_steps "{getenv: {name: A}, reply: {set: false}}, ipc: $set, leaks"
    expect_output "set is true"
}

test_there_must_be_steps_to_repeat() {
    expect_status 2 run_steps 'leaks'
    expect_status 2 run_steps 'gc, leaks: {steps: 2}'
    expect_output "repeats the steps before it, and there are 1"
}

run_tests

#!/usr/bin/env bash
# user_events sessions in the harness. scenarios/userevents has what they ask of a runtime.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

cases_of() {
    epconform run "$1" --target coreclr-like --json cases.json >/dev/null
    jq -r '[.results[].case] | sort | join(" ")' cases.json
}

test_the_repeat_over_user_events_leaves_the_names_of_other_cases() {
    local body=('steps: [emit]' 'expect: [{count: {of: EpConform-Agent/Tick}}]')
    printf '%s\n' 'title: One' 'session: {via: [ipc, user-events], providers: [EpConform-Agent]}' "${body[@]}" >one.yaml
    expect_equal "$(cases_of one.yaml)" 'ipc user-events'
    echo 'cases: {a: {}}' >>one.yaml
    expect_equal "$(cases_of one.yaml)" 'a a.user-events'
    printf '%s\n' 'title: Two' 'sessions:' '  a: {via: [ipc, startup, user-events], providers: [EpConform-Agent]}' \
        '  b: {via: [ipc, user-events], providers: [EpConform-Agent]}' "${body[@]}" >two.yaml
    expect_equal "$(cases_of two.yaml)" 'ipc startup user-events'
}

# expect_refusal SESSION STEP MESSAGE
expect_refusal() {
    printf '%s\n' 'title: Wrong' "session: {$1}" "steps: [$2]" >wrong.yaml
    expect_status 2 epconform run wrong.yaml --target coreclr-like
    expect_output "$3"
}

test_what_has_no_meaning_for_an_output_is_refused() {
    expect_refusal 'providers: [{name: A, tracepoint: a}]' emit "\`tracepoint\` needs \`output: user-events\`"
    expect_refusal 'providers: [EpConform-UserEvents]' emit 'EpConform-UserEvents needs'
    expect_refusal 'descriptor: none, providers: [A]' emit "\`descriptor\` needs"
    expect_refusal 'via: user-events, buffer-mb: 1, providers: [A]' emit 'has no meaning for user_events'
    expect_refusal 'via: user-events, command: 4, providers: [A]' emit 'needs command 5'
    expect_refusal 'via: startup, output: user-events, providers: [A]' emit 'a startup session cannot'
    expect_refusal 'via: [user-events, ipc], providers: [A]' emit 'last in the list'
    expect_refusal 'via: user-events, providers: [A]' '{stall: main}' 'no stream to stall'
    expect_refusal 'via: user-events, providers: [A]' '{disable-tracepoint: B}' "has the tracepoint 'B'"
}

test_a_process_that_does_not_load_the_stand_in_is_unsupported() {
    printf '%s\n' 'extends: coreclr-like' 'launcher: [env, -u, LD_PRELOAD]' >deaf.yaml
    expect_status 0 epconform run userevents/mapping ipc/process-info --target deaf.yaml
    expect_output 'needs user-events.stand-in'
    printf '%s\n' 'extends: coreclr-like' 'launcher: [env]' >launched.yaml
    expect_status 0 epconform run userevents/enable-bit --target launched.yaml
    expect_output '1 passed'
}

test_the_stand_in_loads_from_a_path_with_a_space_and_a_colon() {
    local copy='a b:c'
    mkdir -p "$copy"/{bin,lib/epconform,share}
    cp "$root"/build/bin/{epconform,host-coreclr-like} "$copy/bin"
    cp "$root/build/lib/epconform/user-events.so" "$copy/lib/epconform"
    ln -s "$root" "$copy/share/epconform"
    expect_status 0 "$copy/bin/epconform" run userevents/mapping --target coreclr-like
    expect_output '1 passed'
}

# A Text event of N characters has 11 + 2 * N + 6 bytes, and perf takes 8184.
test_an_event_that_is_too_large_for_the_kernel_counts_as_lost() {
    printf '%s\n' 'title: Large' 'session: {via: user-events, markers: false, providers: [EpConform-Payload]}' \
        'steps: [{write: {event: Text}}, {write: {event: Text, length: 4084}}, {write: {event: Text, length: 4083}},' \
        '  {write: {event: Text, length: 4084}}]' 'expect: [{count: {of: EpConform-Payload/Text, equals: 2}}]' >large.yaml
    expect_status 1 epconform run large.yaml --target coreclr-like --json large.json
    expect_output '2 lost events'
    expect_equal "$(jq -c '[.results[].failures[].check]' large.json)" '["trace.loss"]'
}

test_a_malformed_event_is_a_protocol_failure() {
    expect_status 1 epconform run userevents/oversized --target coreclr-like:payload-offset-wrong
    expect_output "an event on the tracepoint 'EpConform_Payload' is malformed: its payload runs past its end"
}

run_tests

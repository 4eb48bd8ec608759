#!/usr/bin/env bash
# `epconform prove`: which checks it shows to fail, and which it finds dead.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# checks CHECK...: on three Tick events. The first is on line 5.
checks() {
    write checks.yaml 'title: Checks' 'session: {providers: [EpConform-Agent, Mine, "Microsoft-Windows-DotNETRuntime:gc:4"]}' \
        'steps: [{emit: {count: 3}}]' 'expect:' "${@/#/  - }"
}

test_a_live_check_says_what_makes_it_fail() {
    set_up
    checks 'count: {of: EpConform-Agent/Tick, equals: 3}' \
        'count: {of: EpConform-Agent/Tick}' \
        'count: {of: EpConform-Agent/Red, min: 0, max: 5}' \
        'increasing: {of: EpConform-Agent/Tick, field: index}' \
        'fields: {of: EpConform-Agent/Tick, are: {index: {not: 77}, $name: Tick, more: {missing: true}}}' \
        'absent: {of: GCStart, where: {Reason: Induced, Depth: {min: 2}}, thread: other}' \
        'trace: {lost: 0}'
    expect_status 0 epconform prove checks.yaml --target host.yaml --verbose
    expect_output "checks.yaml:5: 'count' fails when an event is dropped"
    expect_output "'count-2' fails when the events are dropped"
    expect_output "'count-3' fails when many events are added"
    expect_output "'increasing' fails when an event is doubled"
    expect_output "'fields' on index fails when index is changed"
    expect_output "'absent' fails when an event is added"
    expect_output '7 checks: 7 shown to fail, 0 dead, 0 not run'
    expect_empty_tmpdir
}

test_a_dead_check_does_not_hide_beside_a_live_one() {
    set_up
    checks 'fields: {of: EpConform-Agent/Tick, are: {index: {max: 2}, $level: {min: 0}}}' \
        'fields: {of: EpConform-Agent/Tick, where: {index: 1}, are: {index: 1}}' \
        'absent: Mine/NeverSeen' \
        'share: {of: EpConform-Agent/Tick, where: {index: 0}, having: {index: 0}, min: 0.5}' \
        'trace: {lost: 0, events: {min: 0}}' \
        'count: {of: EpConform-Agent/Tick, equals: 3}'
    runs 0 checks.yaml --target host.yaml
    expect_status 1 epconform prove checks.yaml --target host.yaml
    expect_output "checks.yaml:5: 'fields' on \$level is dead"
    expect_output "checks.yaml:6: 'fields-2' on index is dead"
    expect_output "checks.yaml:9: 'trace' on events is dead"
    expect_output '6 checks: 1 shown to fail, 5 dead'
}

test_only_an_event_that_could_have_come_is_added() {
    set_up
    checks 'absent: {of: "*", where: {$name: AssemblyLoad}}' 'absent: {of: "*", where: {$name: GCEnd}}' \
        'absent: {of: Mine/*, where: {$name: Unheard}}'
    expect_status 1 epconform prove checks.yaml --target host.yaml
    expect_output "checks.yaml:5: 'absent' is dead"
    expect_output '3 checks: 1 shown to fail, 2 dead'
}

test_a_filter_check_is_live_if_the_event_is_written() {
    set_up
    write filter.yaml 'title: Filter' 'session: {providers: ["EpConform-Agent:red"]}' \
        'steps: [{emit: {event: Green}}]' 'expect: [{absent: EpConform-Agent/Green}]'
    expect_status 0 epconform prove filter.yaml --target host.yaml
}

test_replies_and_the_exit_are_checks_too() {
    set_up
    write replies.yaml 'title: Replies' 'exit: 3' 'steps:' '  - {gc: {}, reply: {collections: 1}}' \
        '  - {gc: {}, reply: {collections: {min: 0}}}' '  - exit: {code: 3}'
    expect_status 1 epconform prove replies.yaml --target host.yaml
    expect_output "replies.yaml:5: 'gc' on collections is dead"
    expect_output '3 checks: 2 shown to fail, 1 dead'
}

test_a_check_that_runs_nowhere_is_counted_apart() {
    set_up
    checks 'count: {of: EpConform-Agent/Tick}' '{absent: GCStart, when: x.rare}'
    expect_status 0 epconform prove checks.yaml --target host.yaml
    expect_output '2 checks: 1 shown to fail, 0 dead, 1 not run'
    expect_status 1 epconform prove checks.yaml --target host.yaml --require-all
    expect_output "checks.yaml:6: 'absent' did not run"
    write rare.yaml 'extends: ./host.yaml' 'capabilities: [x.rare]'
    expect_status 0 epconform prove checks.yaml --target host.yaml --target rare.yaml --require-all
}

test_claims_about_an_event_that_never_came_did_not_run() {
    set_up
    checks 'fields: {of: EpConform-Agent/Red, are: {index: 0}}'
    expect_status 1 epconform prove checks.yaml --target host.yaml --require-all
    expect_output '1 check: 0 shown to fail, 0 dead, 1 not run'
}

test_a_scenario_may_come_from_standard_input() {
    set_up
    checks 'count: {of: EpConform-Agent/Tick, equals: 3}'
    expect_status 0 epconform prove - --target host.yaml <checks.yaml
    expect_output '1 check: 1 shown to fail'
}

test_proving_nothing_gives_no_verdict() {
    printf '%s\n' 'title: It flies' 'requires: [x.wings]' 'steps: [{gc: {}, reply: {n: 1}}]' >wings.yaml
    expect_status 3 epconform prove wings.yaml --target coreclr-like
    expect_output '0 shown to fail'
}

run_tests

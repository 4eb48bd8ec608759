#!/usr/bin/env bash
# Recording and reviewing goldens, in a user's own folder.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# golden_ticks NAME COUNT
golden_ticks() {
    ticks "scenarios/mine/$1.yaml" "$2" "$2" "  - golden: mine/$1"
}

set_up_accepted() {
    set_up
    mkdir goldens
    golden_ticks one 1
    golden_ticks two 2
    expect_status 0 epconform golden record scenarios --target host.yaml
    expect_status 0 epconform golden accept scenarios
}

expect_goldens() {
    expect_equal "$(cd goldens/mine && echo *)" "$*"
}

test_a_new_golden_counts_only_once_it_is_accepted() {
    set_up
    mkdir goldens
    golden_ticks one 1
    runs 3 scenarios --target host.yaml
    expect_output 'goldens/mine/one.golden does not exist'
    expect_status 0 epconform golden record scenarios --target host.yaml
    expect_output 'pending: goldens/mine/one.golden.pending'
    expect_output "golden diff scenarios'"
    runs 3 scenarios --target host.yaml
    expect_status 1 epconform golden diff scenarios
    expect_output '+ thread#1 EpConform-Agent/Tick v0 index=0'
    expect_status 0 epconform golden accept scenarios
    expect_goldens one.golden
    cd /
    expect_equal "$(epconform run "$work/scenarios" --json - | jq -r '.results[].outcome')" \
        $'pass\npass\npass'
}

test_neither_a_run_nor_a_recording_replaces_a_golden() {
    set_up_accepted
    cp goldens/mine/one.golden before
    golden_ticks one 2
    runs 1 scenarios --target host.yaml
    expect_output '+ thread#1 EpConform-Agent/Tick v0 index=1'
    expect_goldens one.golden two.golden
    expect_status 0 epconform golden record scenarios --target host.yaml
    expect_goldens one.golden one.golden.pending two.golden
    expect_status 0 epconform golden reject scenarios
    expect_goldens one.golden two.golden
    cmp before goldens/mine/one.golden
    expect_status 0 epconform golden diff scenarios
    expect_status 2 epconform golden accept scenarios
}

test_accept_takes_only_the_scenarios_that_are_named() {
    set_up_accepted
    golden_ticks one 3
    golden_ticks two 3
    expect_status 0 epconform golden record scenarios --target host.yaml
    expect_status 2 epconform golden accept
    expect_status 0 epconform golden accept scenarios/mine/two.yaml
    expect_goldens one.golden one.golden.pending two.golden
    runs 1 scenarios --target host.yaml
    expect_outcomes mine/one=fail mine/two=pass
}

test_accept_all_takes_every_shipped_scenarios() {
    set_up
    export EPCONFORM_HOME=$work
    mkdir -p fixtures/goldens
    ln -s "$root"/{docs,runtimes} .
    ln -s "$root"/fixtures/{catalogue,agent} fixtures/
    golden_ticks one 1
    golden_ticks two 2
    expect_status 0 epconform golden record --target host.yaml
    expect_status 0 epconform golden accept --all
    expect_equal "$(cd fixtures/goldens/mine && echo *)" 'one.golden two.golden'
}

test_a_damaged_pending_file_keeps_all_from_being_accepted() {
    set_up_accepted
    cp goldens/mine/one.golden{,.pending}
    echo rubbish >goldens/mine/two.golden.pending
    expect_status 2 epconform golden accept scenarios
    expect_output 'two.golden.pending:1: a golden begins with'
    expect_goldens one.golden one.golden.pending two.golden two.golden.pending
}

test_a_variant_serves_its_family_alone_and_says_why() {
    set_up_accepted
    wrapped_host odd 'sed -u "s/^emit/emit event=Red/" | "$host"'
    sed -i '/- count:/d' scenarios/mine/one.yaml
    local record=(golden record scenarios/mine/one.yaml --target odd.yaml --variant 'It is red.')
    expect_status 2 epconform "${record[@]}"
    expect_output 'no `family`'
    echo 'family: odd' >>odd.yaml
    expect_status 0 epconform "${record[@]}"
    expect_status 0 epconform golden accept scenarios
    expect_goldens one.golden one.odd.golden two.golden
    grep -qx '# why: It is red.' goldens/mine/one.odd.golden
    runs 0 scenarios/mine/one.yaml --target odd.yaml --target host.yaml
    expect_status 0 epconform golden orphans scenarios
    expect_status 2 epconform golden record scenarios --target odd.yaml --variant ' '
}

test_a_recording_does_not_take_a_known_difference_for_fixed() {
    set_up_accepted
    golden_ticks one 2
    write known.yaml 'failures: [{scenario: mine/one, check: golden, reason: Differs.}]'
    echo 'known-failures: known.yaml' >>host.yaml
    runs 0 scenarios --target host.yaml
    expect_status 0 epconform golden record scenarios --target host.yaml
    expect_goldens one.golden one.golden.pending two.golden
}

test_orphans_are_the_goldens_that_no_scenario_uses() {
    set_up_accepted
    mkdir scenarios/other
    mv scenarios/mine/two.yaml scenarios/other
    expect_status 0 epconform golden orphans scenarios
    expect_status 0 epconform golden orphans scenarios/mine
    rm scenarios/other/two.yaml
    expect_status 1 epconform golden orphans scenarios
    expect_equal "$(cat output)" goldens/mine/two.golden
}

test_no_shipped_golden_is_an_orphan_or_pending() {
    expect_status 0 epconform golden orphans
    expect_status 0 epconform golden diff
}

test_the_manuals_commands_do_as_it_says() {
    set_up
    expect_status 0 "$root/tools/run-page" "$root/docs/scenarios.md"
}

test_an_earlier_pending_file_is_not_taken_for_a_new_one() {
    set_up_accepted
    golden_ticks one 2
    golden_ticks two 3
    expect_status 0 epconform golden record scenarios --target host.yaml
    golden_ticks one 1
    expect_status 0 epconform golden record scenarios --only mine/one --target host.yaml
    expect_output 'No golden is pending from this run.'
    expect_goldens one.golden two.golden two.golden.pending
    expect_empty_tmpdir
}

test_two_cases_cannot_give_one_golden_different_texts() {
    set_up_accepted
    ticks scenarios/mine/one.yaml '"${n}"' '"${n}"' '  - golden: mine/one' \
        'cases: {same: {with: {n: 1}}, more: {with: {n: 2}}}'
    expect_status 1 epconform golden record scenarios --target host.yaml
    expect_output 'goldens/mine/one.golden is not recorded: it gets one text from'
    expect_output 'one.yaml:7 (case more)'
    expect_goldens one.golden two.golden
}

test_a_golden_that_differs_from_run_to_run_is_not_recorded() {
    set_up
    mkdir goldens
    local lines=('title: Text' 'session: {providers: [EpConform-Payload]}'
        'steps: [{write: {event: Text, text: "${pid}"}}]')
    write pid.yaml "${lines[@]}" 'expect: [{golden: {name: mine/pid, of: "EpConform-Payload/*"}}]'
    expect_status 1 epconform golden record pid.yaml --target host.yaml
    expect_output 'it differs from run to run'
    expect_equal "$(find goldens -type f)" ''
    write pid.yaml "${lines[@]}" 'expect: [{golden: {name: mine/pid, of: "EpConform-Payload/*", ignore: text}}]'
    expect_status 0 epconform golden record pid.yaml --target host.yaml
    expect_goldens pid.golden.pending
}

test_a_variant_may_be_for_some_versions_only() {
    set_up_accepted
    write old.yaml "command: ['$host']" 'family: kin' 'version: 10.0.3'
    write new.yaml "command: ['$host']" 'family: kin' 'version: 11.0.0'
    golden_ticks one 2
    local record=(epconform golden record scenarios/mine/one.yaml --variant 'It has two.')
    expect_status 2 "${record[@]}" --versions '>=11' --target old.yaml
    expect_output "10.0.3, is not in '>=11'"
    expect_status 2 "${record[@]}" --versions newest --target new.yaml
    expect_status 0 "${record[@]}" --versions '>=11' --target new.yaml
    expect_status 0 epconform golden accept scenarios
    expect_goldens one.golden one.kin.from-11.golden two.golden
    runs 0 scenarios --target new.yaml
    runs 1 scenarios --target old.yaml
    expect_output '--- goldens/mine/one.golden'
    expect_status 0 epconform golden orphans scenarios
    expect_status 0 "${record[@]}" --versions '>10 <12' --target new.yaml
    expect_status 0 epconform golden accept scenarios
    runs 3 scenarios --target new.yaml
    expect_output 'are both for version 11.0.0'
}

run_tests

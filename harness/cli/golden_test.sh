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
    ln -s "$root/fixtures/catalogue" fixtures/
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
    expect_status 0 "$root/tools/run-page" "$root/docs/goldens.md"
}

run_tests

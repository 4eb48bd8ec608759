#!/usr/bin/env bash
# Changes in behaviour, from the traces of the hosts and the replies of fake agents.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# The host's fault makes a field wrong that no check of gc.yaml reads.
faulty=coreclr-like:gc-count-by-two
field=Microsoft-Windows-DotNETRuntime/GCSuspendEEBegin.Count

set_up_gc() {
    set_up
    write gc.yaml 'title: Collections' \
        'session: {via: [ipc, startup, suspended], providers: ["Microsoft-Windows-DotNETRuntime:gc:4"],' \
        '  tolerate: [semantic.gc-numbers]}' \
        'steps: [gc, gc]' 'expect: [count: {of: GCStart, equals: 2}]'
}

# changes FILE
changes() {
    jq -r '[.changes[] | "\(.kind) \(.event).\(.field) \(.status)"] | join(", ")' "$1"
}

test_a_change_that_no_check_reads_fails_the_gate_until_it_is_accepted() {
    set_up_gc
    expect_status 1 epconform backport coreclr-like $faulty gc.yaml --json c.json --markdown c.md \
        --html c.html --draft-accepted accepted.yaml
    expect_output '0 regressed, 3 unchanged'
    expect_output "$field  value: 0, 1 -> 0, 2"
    expect_equal "$(changes c.json)" 'value GCSuspendEEBegin.Count unexpected'
    expect_equal "$(grep -c GCSuspendEEBegin c.md c.html | xargs)" 'c.md:1 c.html:1'
    expect_status 1 eval "$(jq -r '.changes[0].command' c.json)"
    expect_output 'in 1 of 1 case'
    sed -i "s/reason: ''/reason: It counts in twos./" accepted.yaml
    expect_status 0 epconform backport coreclr-like $faulty gc.yaml --accept accepted.yaml
    expect_output 'reason: It counts in twos.'
    expect_status 0 epconform backport coreclr-like host.yaml gc.yaml --accept accepted.yaml
    expect_output "accepted.yaml:5: the accepted change value of $field was not seen"
    expect_output 'No change in behaviour.'
    expect_status 0 epconform backport coreclr-like $faulty gc.yaml --schema
}

test_an_entry_accepts_only_the_new_value_that_it_names() {
    set_up
    asks ask.yaml ask
    fake_agent old 'ask=echo ok n=1; exit'
    fake_agent new "ask=echo \"ok n=it's<b>\"; exit"
    expect_status 1 epconform backport old.yaml new.yaml ask.yaml --draft-accepted a.yaml --html c.html
    ! grep -q '<b>' c.html || fail "a reply became markup"
    expect_status 0 epconform backport old.yaml new.yaml ask.yaml --accept a.yaml
    fake_agent new 'ask=echo ok n=3; exit'
    expect_status 1 epconform backport old.yaml new.yaml ask.yaml --accept a.yaml
}

test_bad_options_are_refused() {
    set_up_gc
    write bad.yaml 'format: 1' 'changes: [{kind: valeu, provider: P, event: E}]'
    expect_status 2 epconform backport coreclr-like $faulty gc.yaml --accept bad.yaml
    expect_output 'bad.yaml:2:'
    expect_status 2 epconform backport coreclr-like $faulty gc.yaml --draft-accepted bad.yaml
    expect_output 'a draft never replaces a file'
    expect_status 2 epconform backport coreclr-like $faulty gc.yaml --change GCStrat
    expect_output 'matches no event or field'
    expect_status 2 epconform run gc.yaml --accept bad.yaml
    expect_output '--accept needs --baseline'
    expect_status 2 epconform run gc.yaml --baseline "$root/fixtures/released/96999eb/results.json"
}

test_a_change_that_a_fixed_case_is_about_is_part_of_the_fix() {
    set_up_gc
    expect_status 0 epconform backport $faulty coreclr-like gc.yaml suspend/gc-count --json c.json
    expect_equal "$(changes c.json)" 'value GCSuspendEEBegin.Count fix'
    # This case is fixed too, but it is about another event.
    sed 's/via: .ipc, startup, suspended., //; s/gc, gc/&, {gc: {}, when: x.twice}/; s/equals: 2/equals: 3/' \
        gc.yaml >other.yaml
    write new.yaml "command: ['$host']" 'capabilities: [x.twice]'
    expect_status 1 epconform backport $faulty new.yaml gc.yaml other.yaml
    expect_output '1 fixed, 0 regressed'
}

test_a_fixed_reply_excuses_only_the_same_wrong_reply_elsewhere() {
    set_up
    write fixed.yaml 'title: It asks' 'steps: [{ask: {}, as: it, reply: {n: 1}}]'
    write other.yaml 'title: It tells' 'steps: [{tell: {}, as: it}]'
    fake_agent old 'ask=echo ok n=0; exit' 'tell=echo ok n=0; exit'
    fake_agent new 'ask=echo ok n=1; exit' 'tell=echo ok n=2; exit'
    expect_status 0 epconform backport old.yaml new.yaml fixed.yaml other.yaml
    fake_agent old 'ask=echo ok n=0; exit' 'tell=echo ok n=1; exit'
    expect_status 1 epconform backport old.yaml new.yaml fixed.yaml other.yaml
    expect_output 'it.n  reply: 1 -> 2'
}

test_a_race_that_the_new_build_happens_to_win_excuses_no_change() {
    set_up
    write ask.yaml 'title: It asks' 'steps: [{ask: {}, reply: {won: 1}}]'
    write known.yaml 'format: 2' \
        'failures: [{scenario: ask, reason: A race., checks: {ask: {intermittent: true, values: {won: 0}}}}]'
    fake_agent old 'ask=echo >>"$0.runs"; echo ok n=1 won=$(($(wc -l <"$0.runs") > 1)); exit'
    fake_agent new 'ask=echo ok n=2 won=1; exit'
    expect_status 1 epconform backport old.yaml new.yaml ask.yaml --known-failures known.yaml --json c.json
    expect_output '0 regressed, 1 undecided'
    expect_equal "$(changes c.json)" 'reply ask.n unexpected'
}

test_behaviour_survives_shards_and_merge() {
    set_up_gc
    local shard
    for shard in 1 2; do
        expect_status 0 epconform run gc.yaml --target coreclr-like --shard $shard/2 --json old-$shard.json
    done
    expect_status 0 epconform merge old-{1,2}.json --json old.json
    runs 0 gc.yaml --target $faulty
    expect_status 1 epconform compare old.json results.json --json c.json
    expect_equal "$(changes c.json)" 'value GCSuspendEEBegin.Count unexpected'
    # One run of one case could be chance.
    runs 0 gc.yaml --target $faulty --case ipc
    expect_status 0 epconform compare old.json results.json
    expect_output '1 difference could not be confirmed'
    jq '.results[0].behaviour = ["0-99999"]' old.json >damaged.json
    expect_status 2 epconform report damaged.json
    jq '.behaviour.format = 99' old.json >later.json
    expect_status 0 epconform compare later.json results.json
    expect_output 'was not compared'
}

test_a_baseline_gates_a_run_and_its_shards() {
    set_up_gc
    expect_status 0 epconform run gc.yaml --target coreclr-like --repeat 3 --json old.json
    runs 0 gc.yaml --target host.yaml --baseline old.json
    runs 1 gc.yaml --target $faulty --baseline old.json --draft-accepted accepted.yaml --junit j.xml --tap t.tap
    expect_output "$field"
    expect_equal "$(grep -c "name=\"changed value of $field\"\|<testsuites.* failures=\"1\"" j.xml)" 2
    expect_equal "$(grep '^not ok\|^1\.\.' t.tap | xargs)" "not ok 4 - changed value of $field 1..4"
    expect_status 1 epconform report results.json
    runs 0 gc.yaml --target $faulty --baseline old.json --accept accepted.yaml
    local shard
    for shard in 1 2; do
        epconform run gc.yaml --target $faulty --baseline old.json --shard $shard/2 \
            --json new-$shard.json >output 2>&1 || true
    done
    expect_status 1 epconform merge new-{1,2}.json --json whole.json
    expect_equal "$(jq -c '[.changes[].cases]' whole.json)" '[3]'
}

test_a_stored_run_stands_for_the_first_run_of_its_build() {
    set_up
    asks same.yaml same
    asks ask.yaml ask
    fake_agent old 'ask=echo ok n=1; exit' 'same=echo >>"$0.runs"; echo ok; exit'
    fake_agent new 'ask=echo ok n=2; exit' 'same=echo ok; exit'
    expect_status 0 epconform run same.yaml ask.yaml --target old.yaml --json old.json
    expect_status 1 epconform backport old.yaml new.yaml same.yaml ask.yaml --reuse old.json
    expect_output 'ask.n  reply: 1 -> 2'
    expect_equal "$(wc -l <old.sh.runs)" 1
    echo '# edited' >>same.yaml
    expect_status 0 epconform backport old.yaml new.yaml same.yaml --reuse old.json
    expect_equal "$(wc -l <old.sh.runs)" 2
    expect_status 2 epconform backport old.yaml new.yaml same.yaml --reuse old.json --env A=1
    expect_output 'old.json is a run of neither build'
}

test_a_copy_elsewhere_is_no_change() {
    set_up
    mkdir 'some where'
    cp "$host" 'some where/'
    write copy.yaml 'extends: coreclr-like' "command: ['$work/some where/${host##*/}']"
    expect_status 0 epconform backport coreclr-like copy.yaml ipc/process-info binder/probing rundown/
}

test_a_report_in_a_reply_changes_only_by_becoming_empty() {
    set_up
    asks ask.yaml ask
    fake_agent old "ask=echo 'ok report=\"Build: 1\\n\"'; exit"
    fake_agent new "ask=echo 'ok report=\"Build: 2\\n\"'; exit"
    expect_status 0 epconform backport old.yaml new.yaml ask.yaml
    fake_agent new "ask=echo 'ok report=\"\"'; exit"
    expect_status 1 epconform backport old.yaml new.yaml ask.yaml
    expect_output 'ask.report'
}

test_the_machine_of_a_baseline_is_no_change() {
    set_up
    asks ask.yaml ask
    fake_agent agent 'ask=echo "ok env.PATH=\"$PATH\""; exit'
    PATH=$PATH:/elsewhere expect_status 0 epconform run ask.yaml --target agent.yaml --json old.json
    runs 0 ask.yaml --target agent.yaml --baseline old.json
    fake_agent agent 'ask=echo ok env.PATH=wrong; exit'
    runs 1 ask.yaml --target agent.yaml --baseline old.json
}

test_a_secret_stays_out_of_the_stored_behaviour() {
    set_up
    asks ask.yaml ask
    fake_agent old 'ask=echo ok key=is-hunter22; exit'
    MY_TOKEN=hunter22 runs 0 ask.yaml --target old.yaml
    expect_equal "$(grep -c hunter22 results.json) $(grep -c 'is-\*\*\*' results.json)" '0 1'
}

test_a_case_that_the_new_build_does_not_declare_is_run_there() {
    set_up
    write wings.yaml 'title: It flies' 'requires: [x.wings]' 'steps: [fly]'
    fake_agent old
    echo 'capabilities: [x.wings]' >>old.yaml
    fake_agent new
    expect_status 0 epconform backport old.yaml new.yaml wings.yaml
    expect_output 'pass (run, though the target does not declare what it needs)'
    fake_agent new 'fly=exit 3'
    expect_status 1 epconform backport old.yaml new.yaml wings.yaml
    expect_output 'A plain run leaves it out'
    expect_output 'status 3'
}

run_tests

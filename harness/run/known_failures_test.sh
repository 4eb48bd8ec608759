#!/usr/bin/env bash
# Known failures: what they cover, when they go stale, and drafting them.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# gates STATUS KEYS: runs ticks.yaml on the host, with one entry for it that has these keys.
gates() {
    write known.yaml 'failures:' "  - {scenario: ticks, reason: It is broken., $2}"
    runs "$1" ticks.yaml --target host.yaml --known-failures known.yaml "${@:3}"
}

# pins STATUS CHECKS: the same in format 2.
pins() {
    write known.yaml 'format: 2' 'failures:' "  - {scenario: ticks, reason: It is broken., checks: {$2}}"
    runs "$1" ticks.yaml --target host.yaml --known-failures known.yaml
}

test_every_check_of_an_entry_is_pinned() {
    set_up
    ticks ticks.yaml 3 2 '  - fields: {of: EpConform-Agent/Tick, are: {index: 0}}'
    local count='count: {values: {count: 3}}'
    pins 0 "$count, fields: {values: {wrong: index, mismatches: 2, index.max: 2}}"
    pins 1 "$count, fields: {values: {index: 1, mismatches: 1}}"
    expect_output 'this is not the known failure at known.yaml:3'
    expect_output 'mismatches: known 1, now 2'
    pins 1 "$count, fields: {intermittent: true, values: {mismatches: 1}}"
    pins 1 "$count, fields: {kind: crash, values: {index: 1}}"
    pins 0 "$count, fields: {values: {index: 1}}, order: {intermittent: true, values: {item: 1}}"
    pins 1 "$count, fields: {values: {index: 1}}, order: {values: {item: 1}}"
    expect_output STALE
    pins 2 "$count, fields: {kind: mismatch}"
    expect_output "the check 'fields' needs \`values\`"
    gates 2 "checks: {$count}"
    expect_output '`checks` needs `format: 2`'
}

test_a_pin_that_any_failure_fits_excuses_none() {
    set_up
    ticks ticks.yaml 3 2
    for pin in 'typo: {missing: true}' 'count: {missing: false}' 'count: {min: 0}' 'count: {not: 2}' \
        'count: {matches: ".*"}' 'count: [3, {missing: false}]'; do
        pins 2 "count: {values: {$pin}}"
        expect_output 'needs `values` that say what went wrong'
    done
    pins 1 'count: {values: {typo: [7, {missing: true}]}}'
    expect_output 'this failure has none of those that the entry pins'
    pins 1 'count: {kind: mismatch, values: {count: {min: 0}, typo: [{missing: true}]}}'
    pins 0 'count: {values: {count: [3, {missing: true}]}}'
    pins 0 'count: {values: {count: {not: 0}, typo: {missing: true}}}'
}

# Format 2 refuses a check that has no pin. Wine's list has to be drafted again under Wine.
test_every_check_of_the_shipped_entries_is_pinned() {
    set_up
    asks gc.yaml gc
    local file files=()
    for file in "$root"/runtimes/*/known*.yaml; do
        [[ $file == */wine/* ]] || grep -qx 'format: 2' "$file" || fail "$file is not of format 2"
        files+=(--known-failures "$file")
    done
    runs 0 gc.yaml --target host.yaml "${files[@]}"
}

test_an_empty_value_is_refused() {
    set_up
    ticks ticks.yaml 1 2
    local empty
    for empty in 'actual: ""' 'actual: " "' 'case: []' 'case: [""]' 'case: ' 'kind: []' 'values: {}' \
        'os: []' 'arch: []' 'when: []' 'unless: []' 'versions: []' 'target: ""' 'values: {count: {contains: ""}}'; do
        gates 2 "check: count, $empty"
        expect_output 'has an empty value'
    done
    pins 2 ''
    pins 2 'count: {values: {}}'
    pins 2 'count: {kind: [], values: {count: 1}}'
}

test_a_known_failure_is_expected_and_still_a_failure() {
    set_up
    ticks ticks.yaml 1 2
    gates 0 'check: count'
    expect_equal "$(result '.outcome, .expected, .failures[].known')" 'fail true It is broken.'
    expect_output 'known failure  ticks on host.yaml: It is broken.'
}

test_an_unexpected_pass_fails_the_run() {
    set_up
    ticks ticks.yaml 1 1
    gates 1 'check: count'
    expect_equal "$(result '.outcome, .expected')" 'pass false'
    expect_output 'UNEXPECTED PASS'
    expect_output "known.yaml:2: check 'count' is listed as a known failure, but did not fail"
}

test_a_check_that_the_target_leaves_out_is_not_stale() {
    set_up
    ticks ticks.yaml 1 1 '  - {absent: {of: EpConform-Agent/Tick}, when: [rundown]}'
    write host.yaml "command: ['$host']" 'without: [rundown]'
    gates 0 'check: absent'
    gates 1 'check: count'
}

test_a_stale_entry_fails_the_run() {
    set_up
    ticks ticks.yaml 1 2
    gates 1 'check: [count, order]'
    expect_output STALE
    expect_output "check 'order' is listed"
    gates 2 'check: count, case: icp'
    expect_output "ticks has no case 'icp'"
}

test_an_entry_for_a_shipped_scenario_that_is_gone_is_refused() {
    set_up
    write known.yaml 'failures: [{scenario: suspend/gc-cuont, check: count, reason: Broken.}]'
    runs 2 --target host.yaml --known-failures known.yaml
    expect_output "there is no scenario 'suspend/gc-cuont'; did you mean 'suspend/gc-count'?"
}

test_a_known_failure_hides_no_other() {
    set_up
    ticks ticks.yaml 1 2 '  - absent: {of: EpConform-Agent/Tick}'
    gates 1 'check: count'
    expect_output "check 'absent' failed"
    gates 0 'check: count, may-also-fail: [absent, order]'
    gates 1 'check: [count, absent], actual: something else'
    gates 1 'check: [count, absent], target: other*'
    gates 0 'check: [count, absent], target: host*'
    wrapped_host host '"$host"; exit 5'
    gates 1 'check: [count, absent]'
    expect_output 'exit status 5'
}

test_the_entry_of_a_race_covers_its_checks_and_a_pass() {
    set_up
    ticks ticks.yaml 1 2
    gates 0 'may-also-fail: [count, process]'
    gates 1 'may-also-fail: process'
    gates 2 'may-also-fail: count, kind: crash'
    expect_output 'needs `check`'
    ticks ticks.yaml 1 1
    gates 0 'may-also-fail: count'
    gates 1 'check: count'
}

test_an_entry_covers_only_its_cases() {
    set_up
    VIA='[ipc, startup]' ticks ticks.yaml 1 2
    gates 1 'check: count, case: start*'
    expect_equal "$(result '.case, .expected')" 'ipc false startup true'
}

# covers VERSION RANGE STATUS
covers() {
    write host.yaml "command: ['$host']" "version: $1"
    gates "$3" "check: count, versions: $2"
}

test_an_entry_covers_only_its_versions() {
    set_up
    ticks ticks.yaml 1 2
    covers 10.0.9 '">=9 <10.0.12"' 0
    covers 10.0.12 '">=9 <10.0.12"' 1
    covers 8.0.15 '">=9 <10.0.12"' 1
    covers 10.0.12-preview.3 10.0 0
    covers 10.1.0 10.0 1
    covers 10.0.12 '"<=10"' 0
    covers 10.0.12 '">10"' 1
    covers 8.0.15 '[">=10", 8]' 0
    covers 9.0.4 '[">=10", 8]' 1
    covers 9.0.4 '">=9, <10"' 2
    expect_output 'is not a range such as'
}

test_a_draft_covers_todays_failures_and_no_others() {
    set_up
    ticks cases/odd.yaml 1 2 '  - {absent: {of: EpConform-Agent/Tick}, name: "no-ticks"}'
    ticks cases/ticks.yaml 1 '"${n}"' 'cases: {"a*": {with: {n: 2}}, ab: {with: {n: 1}}}'
    local run=(cases --target host.yaml --target mono-like)
    runs 1 "${run[@]}" --draft-known-failures known.yaml
    runs 0 "${run[@]}" --known-failures known.yaml
    runs 2 "${run[@]}" --draft-known-failures known.yaml
    expect_output 'a draft never replaces a file'
    ticks cases/new.yaml 1 2
    runs 1 "${run[@]}" --known-failures known.yaml --draft-known-failures more.yaml
    expect_equal "$(grep -o 'scenario: .*' more.yaml | uniq)" 'scenario: "new"'
    runs 0 "${run[@]}" --known-failures known.yaml --known-failures more.yaml
}

test_a_drafted_crash_does_not_cover_a_different_one() {
    set_up
    asks gc.yaml gc
    fake_agent crashes 'gc=exit 3'
    runs 1 gc.yaml --target crashes.yaml --draft-known-failures known.yaml
    runs 0 gc.yaml --target crashes.yaml --known-failures known.yaml
    fake_agent crashes 'gc=kill -SEGV $$'
    runs 1 gc.yaml --target crashes.yaml --known-failures known.yaml
}

test_a_draft_pins_how_wrong_each_check_is() {
    set_up
    local fields='  - fields: {of: EpConform-Agent/Tick, are: {index: 0}}'
    ticks ticks.yaml 3 1 "$fields"
    runs 1 ticks.yaml --target host.yaml --draft-known-failures known.yaml
    runs 0 ticks.yaml --target host.yaml --known-failures known.yaml
    ticks ticks.yaml 4 1 "$fields"
    runs 1 ticks.yaml --target host.yaml --known-failures known.yaml
    expect_equal "$(result '.failures[] | has("known")')" 'false false'
}

test_a_drafted_crash_does_not_cover_one_in_another_step() {
    set_up
    write two.yaml 'title: Two steps' 'steps: [gc, unload]'
    fake_agent crashes 'gc=kill -SEGV $$'
    runs 1 two.yaml --target crashes.yaml --draft-known-failures known.yaml
    runs 0 two.yaml --target crashes.yaml --known-failures known.yaml
    fake_agent crashes 'unload=kill -SEGV $$'
    runs 1 two.yaml --target crashes.yaml --known-failures known.yaml
}

test_a_draft_finds_a_race() {
    set_up
    asks gc.yaml gc
    fake_agent racy 'gc=echo >>"$work/runs"; case $(($(wc -l <"$work/runs") % 3)) in 1) exit 3 ;; 2) exit 4 ;; esac'
    runs 1 gc.yaml --target racy.yaml --jobs 1 --draft-known-failures known.yaml
    grep -q 'intermittent: true.*failed in 27 of 40 runs' known.yaml || fail "$(cat known.yaml)"
    runs 0 gc.yaml --target racy.yaml --known-failures known.yaml --repeat 3
    fake_agent racy 'gc=exit 5'
    runs 1 gc.yaml --target racy.yaml --known-failures known.yaml
}

test_beside_a_known_race_that_crashes_a_new_failure_must_happen_twice() {
    set_up
    asks gc.yaml gc
    local pin='process: {intermittent: true, kind: KIND, values: {status: 3}}' entry
    entry="  - {scenario: gc, reason: A race., checks: {$pin}}"
    write crash.yaml 'format: 2' 'failures:' "${entry/KIND/[crash, exit]}"
    write exit.yaml 'format: 2' 'failures:' "${entry/KIND/exit}"
    fake_agent once 'gc=rm "$work/armed" 2>/dev/null && exit 5'
    touch armed
    runs 0 gc.yaml --target once.yaml --known-failures crash.yaml
    expect_output '2 attempts'
    touch armed
    runs 1 gc.yaml --target once.yaml --known-failures exit.yaml
    fake_agent always 'gc=exit 5'
    runs 1 gc.yaml --target always.yaml --known-failures crash.yaml
}

test_a_draft_takes_over_the_races_that_the_target_lists() {
    set_up
    ticks ticks.yaml 1 1
    write own.yaml 'format: 2' 'failures:' \
        '  - {scenario: ticks, reason: A rare race., checks: {count: {intermittent: true, values: {count: 0}}}}'
    write host.yaml "command: ['$host']" 'known-failures: own.yaml'
    local run=(ticks.yaml --target host.yaml --no-known-failures)
    runs 0 "${run[@]}" --draft-known-failures known.yaml
    ticks ticks.yaml 0 1
    runs 0 "${run[@]}" --known-failures known.yaml
    ticks ticks.yaml 2 1
    runs 1 "${run[@]}" --known-failures known.yaml
}

test_a_draft_copies_an_entry_for_every_scenario_once() {
    set_up
    asks a.yaml gc
    asks b.yaml gc
    write own.yaml 'format: 2' 'failures:' '  - scenario: "*"' '    reason: Rare.' \
        '    checks: {semantic.gc-times: {values: {event: GCGlobalHeapHistory, field: Time, least: {min: 9}}}}'
    write host.yaml "command: ['$host']" 'known-failures: own.yaml'
    local run=(a.yaml b.yaml --target host.yaml --no-known-failures)
    runs 0 "${run[@]}" --draft-known-failures known.yaml
    expect_equal "$(grep 'scenario:' known.yaml)" '  - scenario: "*"'
    runs 0 "${run[@]}" --known-failures known.yaml
}

test_a_draft_from_a_clean_run_is_a_valid_file() {
    set_up
    asks gc.yaml gc
    runs 0 gc.yaml --target host.yaml --draft-known-failures known.yaml
    runs 0 gc.yaml --target host.yaml --known-failures known.yaml
}

test_actual_matches_whole_words_and_numbers() {
    set_up
    write known.yaml 'failures: [{scenario: ticks, check: count, actual: "0", reason: None come.}]'
    ticks ticks.yaml 0 1
    expect_status 0 epconform run ticks.yaml --target host.yaml --known-failures known.yaml
    ticks ticks.yaml 10 1
    expect_status 1 epconform run ticks.yaml --target host.yaml --known-failures known.yaml
}

run_tests

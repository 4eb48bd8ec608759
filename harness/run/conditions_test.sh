#!/usr/bin/env bash
# Conditions, on a fake agent that has the conditions a, b and c, and fails under some of them.
# shellcheck disable=SC2016
# shellcheck source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# prepare TEST: the agent exits at the verb `gc` if the test holds. The old one never does.
prepare() {
    set_up
    fake_agent fake "gc=if $1; then exit 9; fi"
    fake_agent old
    sed -i 's/thread=\$\$/& a=${A:-0} b=${B:-0} c=${C:-0}/' fake.sh old.sh
    asks s.yaml gc
    write mine.yaml 'conditions:' \
        '  a: {means: A, env: {A: 1}, proof: {a: 1}, matters-to: first}' \
        '  b: {means: B, env: {B: 1}, proof: {b: 1}, matters-to: second}' \
        '  c: {means: C, env: {C: 1}, proof: {c: 1}, matters-to: second}' \
        'all: a+b+c'
}

run() {
    runs "$1" s.yaml --target fake.yaml --condition-file mine.yaml "${@:2}"
}

expect_rows() {
    expect_equal "$(result "$1")" "$2"
}

test_a_failure_is_narrowed_to_its_condition() {
    prepare '[[ -n $B ]]'
    run 1 --condition c+b+a --junit junit.xml --markdown report.md
    expect_rows '.condition, .caused_by' 'a+b+c b'
    expect_output 'caused by b'
    expect_output '--condition b --condition-file mine.yaml'
    grep -q 's under a+b+c' junit.xml
    grep -q 'caused by b' report.md
    expect_status 1 epconform run --rerun-failed results.json --condition-file mine.yaml
    expect_output 's under a+b+c'
}

test_a_failure_that_needs_two_names_both() {
    prepare '[[ -n $A && -n $C ]]'
    run 1 --condition a+b+c
    expect_rows .caused_by a+c
}

test_a_failure_without_any_is_blamed_on_none() {
    prepare true
    run 1 --condition a+b
    expect_rows .caused_by none
    expect_no_output '--condition'
}

test_a_failure_that_does_not_come_back_is_blamed_on_none() {
    prepare 'mkdir "$work/once"'
    run 1 --condition a
    expect_rows .caused_by unknown
}

test_a_condition_without_effect_gives_no_verdict() {
    prepare false
    sed -i 's/b=${B:-0}/b=0/' fake.sh
    run 3 --condition a+b
    expect_output 'the condition b did not take effect: expected b=1 in the hello line, actual b=0'
}

test_a_condition_that_the_target_cannot_have_is_unsupported() {
    prepare false
    run 3 --condition a+server-gc
    expect_rows .outcome unsupported
    expect_output 'the condition server-gc needs CoreCLR'
    sed -i 's/^all: .*/all: a+server-gc/' mine.yaml
    run 0 --condition all
    expect_rows 'select(.conditions_left_out) | .condition, .outcome' 'server-gc+a pass'
}

test_all_goes_by_subjects_and_by_what_a_scenario_sets() {
    prepare false
    local ran='select(.outcome == "pass") | .condition'
    run 0 --condition all
    expect_rows "$ran" a+b+c
    echo 'subjects: [second]' >>s.yaml
    run 0 --condition all
    expect_rows "$ran" b+c
    echo 'env: {B: 0}' >>s.yaml
    run 0 --condition all
    expect_rows "$ran" c
    run 0 --condition b --condition none
    expect_output "the scenario's B would undo the condition b"
}

test_a_case_that_undoes_a_condition_indirectly_does_not_pass() {
    prepare false
    sed -i 's/a=${A:-0}/a=${UNDO:-${A:-0}}/' fake.sh
    echo 'env: {UNDO: 0}' >>s.yaml
    run 3 --condition a
    expect_rows .outcome unsupported
}

test_a_draft_names_the_condition_and_covers_only_that() {
    prepare '[[ -n $B && ! -e $work/fixed || -e $work/worse ]]'
    run 1 --condition a+b --condition b+c --draft-known-failures known.yaml
    expect_equal "$(grep 'condition:' known.yaml)" '    condition: "b"'
    run 0 --condition a+b --condition a --condition none --known-failures known.yaml
    touch fixed
    run 1 --condition b --known-failures known.yaml
    expect_output 'UNEXPECTED PASS'
    touch worse
    run 1 --known-failures known.yaml
}

test_a_plain_entry_covers_a_condition_and_is_not_stale_there() {
    prepare '[[ -z $B ]]'
    run 1 --draft-known-failures known.yaml
    run 0 --condition a --condition b --known-failures known.yaml
    expect_rows .outcome 'fail pass'
}

test_shards_and_backport_keep_conditions_apart() {
    prepare '[[ -n $B ]]'
    local options=(--condition-file mine.yaml --condition={a,b,c,none})
    for i in 1 2; do
        epconform run s.yaml --target fake.yaml "${options[@]}" --shard $i/2 --json $i.json >/dev/null 2>&1 || true
    done
    expect_status 1 epconform merge 1.json 2.json --json results.json
    expect_rows .outcome 'pass pass fail pass'
    expect_status 1 epconform backport old.yaml fake.yaml s.yaml "${options[@]}" --json results.json
    expect_equal "$(jq -c '[.regressed[] | .condition, .caused_by]' results.json)" '["b","b"]'
}

test_mistakes_are_refused() {
    prepare false
    run 2 --condition tierd
    expect_output "did you mean 'tiered'"
    write known.yaml 'format: 2' 'failures: [{scenario: s, condition: d, checks: {x: {actual: y}}, reason: z}]'
    run 2 --condition a --known-failures known.yaml
    expect_output "known.yaml:2:37: no condition is called 'd'"
    write mine.yaml 'conditions: {a: {means: A, env: {A: 1}}}'
    run 2 --condition a
    expect_output 'proof'
}

run_tests

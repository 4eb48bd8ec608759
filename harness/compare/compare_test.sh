#!/usr/bin/env bash
# compare and backport: the table, the JSON and what is refused.
# shellcheck disable=SC2016 source=harness/report/reportlib.sh
source "$(dirname "$0")/../report/reportlib.sh"

two_runs() {
    derive old.json '.plan.cases = 5 | .targets |= [.[0]] | .results |= map(select(.target != "port"))'
    jq '.targets[0] += {name: "dotnet:/opt/new", version: "1.0.1"}
        | .results[].target = "dotnet:/opt/new"
        | .results[2] += {outcome: "pass", failures: []} | .results[2].measurements[0].value = 8.31
        | .results[0].scenario = "binder/renamed"' old.json >new.json
}

test_compare_shows_values_side_by_side() {
    two_runs
    expect_status 0 epconform compare old.json new.json --must-fix sampler/rate \
        --json changes.json --markdown changes.md
    expect_output "fail (known, defect): interval 1.2 ms  pass: interval 8.31 ms"
    expect_output "1 fixed, 0 regressed, 1 still failing, 1 added, 1 removed, 2 unchanged."
    expect_output "Must fix: sampler/rate is fixed."
    expect_equal "$(jq -c '[.fixed, .still_failing, .added, .removed | .[].scenario]' changes.json)" \
        '["sampler/rate","suspend/count","binder/renamed","binder/pairs"]'
    grep -qF '| sampler/rate | fail (known, defect): interval 1.2 ms | pass: interval 8.31 ms |' changes.md
    expect_status 1 epconform compare new.json old.json
    expect_output "REGRESSED  sampler/rate"
}

test_compare_holds_a_backport_to_its_promise() {
    two_runs
    expect_status 1 epconform compare old.json new.json --must-fix suspend/count
    expect_output "suspend/count is not fixed."
    expect_status 1 epconform compare old.json new.json --must-fix ipc/info
    expect_output "did not fail before"
    expect_status 2 epconform compare old.json new.json --must-fix sampler/rat
    expect_output "did you mean 'sampler/rate'?"
}

test_compare_refuses_what_it_cannot_judge() {
    two_runs
    local base=new.json
    refused compare old.json '.partial = true' "changed.json is from a run that was interrupted"
    refused compare old.json '.shard = {index: 1, count: 2}' "only shard 1 of 2"
    refused compare old.json '.targets[0].error = "it crashed"' "could not be used: it crashed"
    refused compare old.json 'del(.plan) | .results = []' "changed.json holds no results"
    refused compare old.json '.results[].scenario += "2"' "have no case that both could run"
    refused compare old.json '.targets += [.targets[0] + {name: "third"}]' "cannot tell which targets"
    refused compare old.json '.results |= .[1:]' "hold 4 cases, but their plan has 5"
    refused compare old.json '.results[].outcome = "pass"' "denies its \`failures\`"
    refused compare old.json '.results[].expected = true | del(.results[].failures[]?.known)' "denies its \`failures\`"
    refused compare old.json '.format = 2' "changed.json: format 2 is newer"
}

test_targets_left_over_on_both_sides_are_not_taken_for_added_and_removed() {
    # shellcheck disable=SC2016
    local run='def run($names; $last): {format: 1, targets: [$names[] | {name: ., runtime: .[:1]}],
        results: [$names[] | {scenario: "a/b", case: "x", target: ., expected: (. != $last)}
            | .outcome = if .expected then "pass" else "fail" end]};'
    jq -n "$run"'run(["same", "a1", "b1"]; "")' >old.json
    jq -n "$run"'run(["same", "b2", "a2"]; "b2")' >runtimes.json
    expect_status 1 epconform compare old.json runtimes.json --json -
    expect_equal "$(jq -r '.regressed[] | .old.target + .new.target' output)" b1b2
    jq -n "$run"'run(["same", "c2", "d2"]; "d2")' >strangers.json
    expect_status 2 epconform compare old.json strangers.json
    expect_output 'a1 of old.json and c2 of strangers.json have no partner'
    expect_status 1 epconform compare old.json strangers.json --pair a1=c2
    expect_status 2 epconform compare old.json strangers.json --pair a1=c3
    jq -n "$run"'run(["same", "a1", "b1", "extra"]; "extra")' >more.json
    expect_status 3 epconform compare old.json more.json
}

test_a_fix_is_not_shown_by_editing_the_scenario() {
    two_runs
    jq '.scenarios["sampler/rate"].digest = "1"' old.json >one.json
    jq '.scenarios["sampler/rate"].digest = "2"' new.json >two.json
    expect_status 3 epconform compare one.json two.json --must-fix 'sampler/*'
    expect_output 'sampler/rate could not be judged: the two runs had different versions of the scenario'
}

test_a_dash_is_standard_input() {
    two_runs
    two_shards
    expect_status 1 epconform report - <"$sample"
    expect_output "3 of 10 cases are not as expected."
    expect_status 0 epconform compare - new.json --must-fix sampler/rate <old.json
    expect_status 1 epconform merge 1.json - <2.json
}

test_backport_runs_both_targets_and_compares_them() {
    local broken=coreclr-like:suspend-end-twice
    expect_status 0 epconform backport $broken coreclr-like suspend/gc-count --out . \
        --must-fix suspend/gc-count
    expect_output "suspend/gc-count is fixed."
    expect_status 1 epconform backport coreclr-like $broken suspend/gc-count --out .
    expect_output "REGRESSED  suspend/gc-count"
    echo 'command: [./missing]' >missing.yaml
    expect_status 2 epconform backport coreclr-like missing.yaml suspend/gc-count
    expect_output "the new run: the target missing.yaml could not be used"
}

test_a_build_against_itself_has_no_change_and_shows_no_fix() {
    expect_status 0 epconform backport coreclr-like coreclr-like suspend/gc-count
    expect_output "New: coreclr-like (again)"
    expect_output "0 fixed, 0 regressed, 3 unchanged."
    expect_status 3 epconform backport coreclr-like coreclr-like --must-fix suspend/gc-count
    expect_output "are both coreclr-like"
}

run_tests

#!/usr/bin/env bash
# The report, compare, backport and merge commands.
# shellcheck source=harness/report/reportlib.sh
source "$(dirname "$0")/reportlib.sh"

test_a_failure_says_all_that_is_needed_to_act() {
    expect_status 1 epconform report "$sample"
    expect_output "FAIL  suspend/count [ipc] on port"
    expect_output "suspend/count.yaml:12: check 'golden' failed"
    expect_output "- golden: suspend/count"
    expect_output "expected  the golden trace"
    expect_output "actual    1 event differs"
    expect_output "+GCSuspendEEBegin Count=0"
    expect_output "SUSPEND-1 (MUST): Count rises by one."
    expect_output "kept in   out/suspend-count"
    expect_output "rerun     epconform run suspend/count --target port"
    expect_output "known.yaml:4: check 'pid' is listed as a known failure, but did not fail"
    expect_output "after 2 attempts: 1 pass, 1 inconclusive"
    expect_output "known failure (1.2 ms)  inconclusive"
    expect_output "3 of 10 cases are not as expected."
}

test_known_failures_take_one_line_unless_verbose() {
    expect_status 1 epconform report "$sample"
    expect_output "sampler/rate on coreclr 1.0.0: the knob is missing (measured 1.2 ms)"
    expect_no_output "SAMPLER-1"
    expect_status 1 epconform report "$sample" --verbose
    expect_output "SAMPLER-1 (SHOULD)"
}

test_an_unusable_target_is_reported_once() {
    derive run.json '.targets = [{name: "port", error: "no such program"}]
        | .results |= map(select(.target == "port")
            | {scenario, case, target, outcome: "error", expected: false, reason: "no such program"})'
    expect_status 2 epconform report run.json --junit junit --tap tap --markdown markdown
    for file in output junit tap markdown; do
        expect_equal "$(grep -c "no such program" "$file")" 1
    done
}

test_colour_is_only_for_a_terminal_that_wants_it() {
    local command
    command=$(printf '%q ' "$EPCONFORM" report "$sample")
    expect_status 1 epconform report "$sample"
    expect_no_output $'\e'
    expect_status 1 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    expect_output $'\e[1;31mFAIL'
    expect_status 1 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    expect_no_output $'\e'
}

test_control_characters_stay_off_the_terminal() {
    derive_hostile run.json
    expect_status 1 epconform report run.json
    expect_output '\x1b[31m\r\u202e'
    expect_no_output $'\e'
    expect_status 3 epconform compare run.json run.json
    expect_no_output $'\e'
}

test_json_survives_a_round_trip_through_a_windows_editor() {
    sed 's/$/\r/' "$sample" | iconv -t UTF-16 >run.json
    expect_status 1 epconform report run.json --json -
    expect_equal "$(jq -S . output)" "$(jq -S . "$sample")"
}

test_bad_output_paths_are_refused_before_anything_is_written() {
    cp "$sample" run.json
    expect_status 2 epconform report run.json --tap same --junit same
    expect_output "--junit and --tap would both write to same"
    expect_status 2 epconform report run.json --tap same --html .
    expect_output "cannot write .: it is a folder"
    expect_status 2 epconform report run.json --html ./run.json
    expect_output "will not write over ./run.json"
    [[ ! -e same ]] || fail "a report was written"
}

test_a_full_disk_costs_only_that_report() {
    expect_status 2 epconform report "$sample" --junit /dev/full --tap new/folder/tap
    expect_output "cannot write /dev/full: No space left"
    grep -qx '1..10' new/folder/tap
}

test_the_porters_view_puts_the_widest_cause_first() {
    # shellcheck disable=SC2016
    derive run.json 'del(.plan) |
        def result($id; $check; $uses):
            {scenario: $id, case: "default", target: "port", uses: $uses, expected: ($check == null)}
            + if $check then {outcome: "fail", failures: [{$check, expected: "1", actual: "0"}]}
              else {outcome: "pass"} end;
        .targets |= .[1:] | .results = [
            result("binder/pairs"; "count"; ["via ipc", "verb gc", "verb load"]),
            result("ipc/info"; null; ["via ipc"]),
            result("sampler/rate"; "interval"; ["via ipc", "verb burn"]),
            result("session/a"; "trace.end-marker"; ["via ipc"]),
            result("session/b"; "trace.end-marker"; ["via ipc"]),
            result("suspend/count"; "count"; ["via ipc", "verb gc"]),
            result("suspend/other"; "golden"; ["via ipc", "verb gc", "event Other"])]'
    expect_status 1 epconform report run.json --conformance
    expect_equal "$(grep -E '^[0-9]\. ' output)" "\
1. 3 cases fail, and none passes, with: verb gc. Start with suspend/count
2. 2 cases fail the check 'trace.end-marker'. Start with session/a
3. 1 case fails in this scenario. Start with sampler/rate"
    grep -qE '^ipc +1/1 +- +- +1/1' output
    grep -qE '^all +1/3 +0/1 +- +1/7' output
    grep -qE '^MUST +1 +2 +0 +not met: BINDER-1 SUSPEND-1' output
}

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

# refused COMMAND GOOD FILTER MESSAGE: the command refuses GOOD with a changed copy of `base`.
refused() {
    jq "$3" "$base" >changed.json
    expect_status 2 epconform "$1" "$2" changed.json
    expect_output "$4"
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
    expect_status 2 epconform backport coreclr-like coreclr-like
    expect_output "are both coreclr-like"
}

two_shards() {
    derive 1.json '.shard = {index: 1, count: 2} | .results |= .[4:] | del(.scenarios["ipc/info"])'
    derive 2.json '.shard = {index: 2, count: 2} | .results |= .[:4] | del(.rules["SAMPLER-1"])'
}

test_merged_shards_equal_the_whole() {
    two_shards
    expect_status 1 epconform merge 1.json 2.json --json whole.json
    expect_equal "$(jq -S . whole.json)" "$(jq -S . "$sample")"
}

test_merge_refuses_anything_but_each_shard_once() {
    two_shards
    local base=2.json
    expect_status 2 epconform merge 2.json --json whole.json
    expect_output "shard 1 of 2 is missing"
    [[ ! -e whole.json ]] || fail "a document was written"
    refused merge 2.json . "shard 2 of 2 is given twice"
    refused merge 1.json '.partial = true' "was interrupted"
    refused merge 1.json 'del(.shard, .plan)' "is a whole run"
    refused merge 1.json '.shard.count = 3' "is one of 3"
    refused merge 1.json '.version = "9"' "but changed.json by 9"
    refused merge 1.json '.plan.digest = "other"' "different plans"
    refused merge 1.json '.targets |= reverse' "where changed.json has port"
    refused merge 1.json '.targets[1].version = "0.2"' "but port 0.2 in changed.json"
    refused merge 1.json '.targets[0].arch = "arm64"' "Linux arm64 in changed.json"
    refused merge 1.json '.settings = ["DOTNET_gcServer=1"]' "different settings"
    refused merge 1.json '.results |= .[1:]' "hold 9 cases, but their plan has 10"
    refused merge 1.json '.results[0].scenario = "sampler/rate"' "is there twice"
}

run_tests

#!/usr/bin/env bash
# What a run tells its user: failures, kept traces, rerun commands, progress and exit statuses.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

test_a_failure_names_the_rule_that_its_check_tests() {
    set_up
    local lines=('title: Two rules' 'rules: [SUSPEND-1, SUSPEND-2]' 'session: {providers: [EpConform-Agent]}'
        'steps: [emit]' 'expect:' '  - {name: rest, count: {of: EpConform-Agent/Tick, equals: 7}}')
    write two.yaml "${lines[@]}" '  - {name: own, rule: SUSPEND-1, count: {of: EpConform-Agent/Tick, equals: 8}}'
    runs 1 two.yaml --target host.yaml
    expect_equal "$(jq -c '[.results[0].failures[].rule]' results.json)" '["SUSPEND-2","SUSPEND-1"]'
    write two.yaml "${lines[@]}" '  - {rule: SUSPEND-1, count: {of: EpConform-Agent/Tick, equals: 1}}'
    runs 1 two.yaml --target host.yaml
    expect_output SUSPEND-2
    expect_no_output SUSPEND-1
    write two.yaml "${lines[@]}"
    runs 1 two.yaml --target host.yaml
    expect_equal "$(jq -c '[.results[0].failures[].rule]' results.json)" '[null]'
    write two.yaml "${lines[@]}" '  - {rule: IPC-1, count: {of: EpConform-Agent/Tick, equals: 1}}'
    runs 2 two.yaml --target host.yaml
    expect_output "IPC-1 is not among the scenario's \`rules\`"
}

test_a_failure_has_its_line_values_rule_and_trace() {
    set_up
    ticks ticks.yaml 3 4 'rules: [SUSPEND-1]'
    runs 1 ticks.yaml --target host.yaml
    expect_output "ticks.yaml:6: check 'count' failed"
    expect_output '- count: {of: EpConform-Agent/Tick, equals: 4}'
    grep -qE '^ +expected .*\b4\b' output
    grep -qE '^ +actual .*\b3\b' output
    expect_output 'rule      SUSPEND-1 (MUST): Each blocking GC'
    expect_output "kept in   $TMPDIR/"
    expect_equal "$(epconform dump "$(result .kept)/main.nettrace" | grep -c /Tick)" 3
}

test_the_rerun_command_runs_just_that_case_on_that_target() {
    set_up
    ticks "-it's \$é/a b.yaml" 3 '"${n}"' 'cases: {"-x*": {with: {n: 4}}, "-xy": {with: {n: 3}}}'
    cp host.yaml 'my host.yaml'
    runs 1 "./-it's \$é" --target 'my host.yaml' --target host.yaml
    rerun 1
    expect_equal "$(result '.scenario, .case, .target, .outcome')" 'a b -x* my host.yaml fail'
}

test_the_rerun_command_of_a_shipped_scenario_names_its_id() {
    set_up
    runs 1 suspend/gc-count --target coreclr-like:suspend-end-twice
    expect_output 'run suspend/gc-count --case ipc --target coreclr-like:suspend-end-twice'
    rerun 1
    expect_outcomes suspend/gc-count=fail
}

test_the_rerun_command_keeps_the_id_and_the_known_failures() {
    set_up
    ticks mine/area/fixed.yaml 1 1
    ticks mine/area/other.yaml 1 1
    write known.yaml 'failures: [{scenario: area/fixed, check: count, reason: Once broken.}]'
    runs 1 mine --target host.yaml --known-failures known.yaml
    rerun 1
    expect_outcomes area/fixed=pass
    expect_output 'UNEXPECTED PASS'
}

test_only_the_traces_that_a_report_names_are_kept() {
    set_up
    ticks ticks.yaml 1 2
    write known.yaml 'failures: [{scenario: ticks, check: count, reason: Broken.}]'
    runs 0 ticks.yaml --target host.yaml --known-failures known.yaml
    expect_empty_tmpdir
    expect_equal "$(result .kept)" ''
    runs 1 ticks.yaml --target host.yaml --repeat 3
    expect_equal "$(find "$TMPDIR" -name '*.nettrace')" "$(result .kept)/main.nettrace"
    runs 0 ticks.yaml --target host.yaml --known-failures known.yaml --out out
    expect_equal "$(find out -name '*.nettrace')" "$(result .kept)/main.nettrace"
}

test_keep_keeps_every_attempt() {
    set_up
    ticks ticks.yaml 1 1
    runs 0 ticks.yaml --target host.yaml --repeat 3 --keep --out out
    expect_equal "$(find out -name '*.nettrace' | wc -l)" 3
}

test_cases_with_like_names_keep_their_own_traces() {
    set_up
    ticks ticks.yaml '"${n}"' 9 'cases: {"a b": {with: {n: 1}}, "a+b": {with: {n: 2}}}'
    runs 1 ticks.yaml --target host.yaml --out out
    expect_equal "$(find out -name '*.nettrace' | wc -l)" 2
}

test_an_earlier_runs_trace_is_not_passed_off_as_this_ones() {
    set_up
    VIA=startup ticks ticks.yaml 1 2
    wrapped_host fading '((starts < 2)) || unset DOTNET_EnableEventPipe; exec "$host"'
    runs 1 ticks.yaml --target fading.yaml --out out
    expect_equal "$(ls "$(result .kept)")" $'main.nettrace\noutput.txt'
    runs 1 ticks.yaml --target fading.yaml --out out
    expect_equal "$(ls "$(result .kept)")" output.txt
}

test_exit_statuses() {
    set_up
    ticks pass.yaml 1 1
    ticks fail.yaml 1 2
    ticks unsupported.yaml 1 2 'requires: [x.wings]'
    ticks error.yaml 1 1 '  - golden: missing'
    runs 0 pass.yaml unsupported.yaml --target host.yaml
    expect_outcomes pass=pass unsupported=unsupported
    runs 3 pass.yaml error.yaml --target host.yaml
    runs 1 fail.yaml error.yaml --target host.yaml
    expect_equal "$(result '.outcome, .expected')" 'error false fail false'
    runs 2 suspend/gc-cuont
    expect_output "did you mean 'suspend/gc-count'?"
    runs 2 pass.yaml --case other
    expect_output 'no case is selected'
    runs 2 pass.yaml --shard 0/2
    runs 2 pass.yaml --target host.yaml --target host.yaml
    write wrong.yaml 'title: Wrong' 'step: []'
    runs 2 wrong.yaml
    expect_output "wrong.yaml:2:1: "
}

test_progress_and_colour_are_for_a_terminal() {
    set_up
    ticks ticks.yaml 1 2
    local command
    command=$(printf '%q ' "$EPCONFORM" run ticks.yaml --target host.yaml)
    expect_status 1 eval "$command"
    expect_no_output $'\r'
    expect_no_output $'\e'
    expect_status 1 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    expect_output $'\r[1/1] 1 unexpected; ticks\e[K\r\e[K\e[1;31mFAIL'
    expect_status 1 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    expect_output $'[1/1] 1 unexpected; ticks\e[K\r\e[KFAIL'
    expect_no_output $'\e[0m'
    expect_status 1 env -u NO_COLOR TERM=dumb script -qec "$command" /dev/null
    expect_no_output $'\e'
}

test_a_case_whose_checks_are_all_left_out_is_unsupported_and_the_run_says_so() {
    set_up
    ticks ticks.yaml 1 2 '    when: [x.absent]'
    expect_status 3 epconform run ticks.yaml --target host.yaml
    expect_output 'Nothing was checked'
    write reply.yaml 'title: A reply' 'steps: [gc, {gc: {}, when: [x.absent], reply: {n: 1}}]'
    write step.yaml 'title: A step' 'steps: [{gc: {}, when: [x.absent]}]'
    runs 3 reply.yaml step.yaml --target host.yaml
}

test_output_that_a_ci_service_would_obey_stays_text() {
    set_up
    fake_agent loud 'ping=printf "%s\n" "  ::error::x" "a ##vso[task.complete]" "##[error]" >&2; exit 1'
    asks ping.yaml ping
    expect_status 1 epconform run ping.yaml --target loud.yaml
    expect_output 'task.complete'
    ! grep -E '^ *::|##(vso)?\[' output || fail "a command got through"
}

test_a_verb_that_the_agent_lacks_is_named_as_the_cause() {
    set_up
    fake_agent poor 'ping=echo unsupported; exit'
    write ours/a.yaml 'title: A' 'env: {SHARED: "1"}' 'steps: [{ping: {}, as: first}]'
    write ours/b.yaml 'title: B' 'env: {SHARED: "1"}' 'steps: [ping]'
    expect_status 1 epconform run ours --target poor.yaml --conformance
    expect_output "2 cases fail because the agent lacks the verb 'ping'"
}

test_tolerating_an_empty_trace_tolerates_no_rubbish() {
    expect_status 1 epconform run rundown/while-paused --target coreclr-like:big-endian-trace
    expect_output trace.framing
}

test_a_launcher_may_fork() {
    set_up
    write forks.yaml 'extends: coreclr-like' 'launcher: [timeout, "600"]'
    expect_status 0 epconform run ipc/suspend-and-resume --target forks.yaml
}

test_a_slow_start_is_not_taken_for_a_pause() {
    set_up
    write slow.sh 'for ((i = 0; i < 200000; i++)); do :; done' "exec '$host'"
    write slow.yaml "command: [bash, '$work/slow.sh']"
    write pause.yaml 'title: It pauses' 'paused: true' 'steps: [{still-paused: 10}]'
    runs 1 pause.yaml --target slow.yaml
    expect_output 'it has started'
}

run_tests

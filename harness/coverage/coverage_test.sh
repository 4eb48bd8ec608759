#!/usr/bin/env bash
# `epconform coverage`, on a host that passes for a real runtime.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# record: runs the scenarios of this folder, into host.json and, under another runtime's name, real.json.
record() {
    epconform run ./*.yaml --target coreclr-like --json host.json >run.log || (($? == 1)) || fail "$(cat run.log)"
    jq '.targets[].runtime = "real"' host.json >real.json
}

# checked KIND: the names of that kind that real.json checks.
checked() {
    epconform coverage real.json --json - | jq -r "[.$1[] | select(.checked) | .name] | join(\" \")"
}

scenario() {
    printf '%s\n' "title: $1" 'session: {providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"], command: 3}' "${@:2}" >"$1.yaml"
}

test_an_event_counts_only_when_a_check_reads_one() {
    scenario reads 'steps: [gc]' 'expect: [{count: {of: GCStart, min: 1}}, {absent: GCLOHCompact}, {count: {of: GCMarkHandles, equals: 0}}]'
    record
    expect_equal "$(checked events)" GCStart
    expect_status 0 epconform coverage real.json --json coverage.json
    grep -qE '^events of Microsoft-Windows-DotNETRuntime +158 +1 ' output || fail "$(cat output)"
    expect_output GCEnd
    expect_equal "$(jq -c '.events[] | select(.name == "GCStart" or .name == "GCEnd") | [.checked, .scenario != null, .reason]' coverage.json | paste -sd ' ')" \
        '[true,true,null] [false,false,null]'
}

test_a_field_counts_when_a_check_or_an_invariant_judges_it() {
    scenario reads 'steps: [gc]' 'expect: [{fields: {of: GCStart, are: {ClientSequenceNumber: 0}}}]'
    record
    epconform coverage real.json --json coverage.json >/dev/null
    expect_equal "$(jq -c '[.fields[] | select(.name | test("^(GCStart.Cl|GCEnd.Depth|ModuleLoad.Reserved1|GCBulkRCW.Count)"))
        | select(.provider | endswith("Runtime")) | [.name, .checked, .left_out]] | sort' coverage.json)" \
        '[["GCBulkRCW.Count",false,"windows-only"],["GCEnd.Depth",true,null],["GCStart.ClientSequenceNumber",true,null],["ModuleLoad.Reserved1",false,null]]'
}

test_commands_knobs_and_rules_count_when_their_case_was_as_expected() {
    scenario passes 'rules: [SESSION-13]' 'env: {DOTNET_EventPipeRundown: "1"}' 'steps: [{ipc: ProcessInfo2, reply: {pid: {min: 1}}}]'
    scenario fails 'rules: [SESSION-14]' 'env: {DOTNET_EventPipeCircularMB: "1"}' 'steps: [gc]' 'expect: [{count: {of: GCEnd, min: 9}}]'
    scenario skipped 'unless: [events.gc]' 'env: {DOTNET_EventPipeEnableStackwalk: "1"}' 'steps: [gc]' 'expect: [{count: {of: GCStart, min: 1}}]'
    record
    expect_equal "$(checked commands), $(checked knobs), $(checked rules), $(checked events)" \
        'CollectTracing3 ProcessInfo2, DOTNET_EventPipeRundown, SESSION-13, '
    expect_equal "$(epconform coverage real.json --json - | jq -r '[.events[], .knobs[] | select(.left_out == "unsupported") | .name] | join(" ")')" \
        'GCStart DOTNET_EventPipeEnableStackwalk'
}

test_the_hosts_do_not_count() {
    scenario reads 'steps: [gc]' 'expect: [{count: {of: GCStart, min: 1}}]'
    record
    expect_status 2 epconform coverage host.json
    expect_output 'host.json: no result is from a real runtime'
}

test_a_reason_must_name_something_that_exists() {
    scenario reads 'steps: [gc]' 'expect: [{count: {of: GCStart, min: 1}}]'
    record
    expect_status 0 epconform coverage real.json --all
    expect_output ' StrongNameVerificationStart'
    mkdir home
    cp -r "$root"/{fixtures,scenarios,runtimes} home
    printf '%s\n' '  mistyped:' '    why: A slip.' '    commands: [ProcesInfo]' >>home/fixtures/coverage.yaml
    EPCONFORM_HOME=home expect_status 2 epconform coverage real.json
    expect_output "'ProcesInfo' is not in commands; did you mean 'ProcessInfo'?"
}

run_tests

#!/usr/bin/env bash
# `check --semantic` on real processes.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

build programs agent
agent=$root/build/lib/epconform/agent/epconform-agent.dll

test_a_command_is_traced_from_its_start_and_its_children_will_not_pause() {
    local line
    for line in 8 11; do
        expect_status 0 epconform check --semantic --provider EpConform-Agent -- "$(epconform fetch "dotnet@$line")/dotnet" "$agent" \
            <<<$'emit\ngc\ngetenv name=DOTNET_DiagnosticPorts'
        expect_output "runtime     coreclr $(build_of "$line")"
        expect_output "value=;"
        expect_no_output "no event came"
    done
}

test_a_running_process_gets_no_gc_and_one_without_a_port_is_explained() {
    local dotnet
    dotnet=$(epconform fetch dotnet@10)/dotnet
    mkfifo requests answers
    TMPDIR=$PWD "$dotnet" "$agent" <requests >answers &
    local pid=$!
    exec 3>requests 4<answers
    read -r _ <&4
    expect_status 0 epconform check --semantic --process "$pid" --seconds 0.2 --save saved.nettrace
    expect_output "runtime     coreclr $(build_of 10)"
    expect_status 0 epconform stat saved.nettrace
    expect_output MethodDCEndVerbose
    expect_no_output GCStart
    rm "dotnet-diagnostic-$pid"-*-socket
    expect_status 2 epconform check --semantic --process "$pid"
    expect_output "runs .NET, but has no diagnostics port in $PWD"
}

run_tests

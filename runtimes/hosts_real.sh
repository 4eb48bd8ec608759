#!/usr/bin/env bash
# Microsoft's own tools take the hosts for runtimes, and give right output on them and on CoreCLR.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

providers=EpConform-Marker,EpConform-Agent:0xffffffffffff:5,Microsoft-DotNETCore-SampleProfiler
providers+=,Microsoft-Windows-DotNETRuntime:0x38019:5,Microsoft-DotNETRuntimeMonoProfiler:0x8000018019:5
workload=('emit count=3 event=all' 'gc count=2' 'throw message="é"' 'jit method=generic'
    'load-type type=generic' 'unload' 'burn ms=300')
export MONO_DIAGNOSTICS=--diagnostic-mono-profiler=enable

dotnet_trace() {
    needs dotnet
    TMPDIR=$PWD expect_status 0 timeout 120 "$("$root/tools/dotnet-tools")/dotnet-trace" "$@"
}

# Attaches by process id, and works once the session listens. The host's exit ends the trace.
collect_attached() {
    coproc HOST { TMPDIR=$PWD exec "$root/build/bin/host-$1"; }
    local pid=$HOST_PID requests=${HOST[1]} answers=${HOST[0]} answer collector
    read -r answer <&"$answers"
    dotnet_trace collect --process-id "$pid" --providers "$providers" --output trace.nettrace &
    collector=$!
    until [[ $answer == 'ok written=true' ]]; do
        kill -0 "$collector" || fail "dotnet-trace ended before its session began"
        sleep 0.05
        echo 'mark name=listening' >&"$requests"
        read -r answer <&"$answers"
    done
    printf '%s\n' "${workload[@]}" exit >&"$requests"
    wait "$collector"
}

expect_whole_trace() {
    expect_status 0 epconform check trace.nettrace
    expect_equal "$(epconform dump --json trace.nettrace | grep -c '"EpConform-Agent"')" 30
    expect_status 0 "$root/tools/oracle/compare" trace.nettrace
    expect_output "events=$(epconform stat --json trace.nettrace | jq .events) "
}

expect_burn_on_top() {
    dotnet_trace report trace.nettrace topN --number 1
    expect_output 'Workloads.Burn'
}

test_coreclr_like() {
    collect_attached coreclr-like
    expect_whole_trace
    expect_burn_on_top
}

test_nativeaot_like() {
    collect_attached nativeaot-like
    expect_whole_trace
}

test_mono_like() {
    collect_attached mono-like
    expect_whole_trace
    expect_burn_on_top
}

# Here dotnet-trace starts the host paused, on a connect port, and resumes it.
test_a_host_that_dotnet_trace_starts() {
    printf '%s\n' "${workload[@]}" >requests
    dotnet_trace collect --providers "$providers" --output trace.nettrace --show-child-io \
        -- "$root/build/bin/host-coreclr-like" <requests
    expect_whole_trace
}

test_the_four_tools_give_right_output() {
    needs dotnet
    PATH=$("$root/tools/dotnet-tools"):$PATH expect_status 0 \
        epconform run "$root/examples/real-tools" --target coreclr-like --target dotnet --json tools.json
    expect_equal "$(jq '[.results[] | select(.outcome == "pass")] | length' tools.json)" 8
}

build agent oracle || exit
run_tests

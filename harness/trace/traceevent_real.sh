#!/usr/bin/env bash
# The reader and the catalogue against real runtimes, with Microsoft's TraceEvent as the judge.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

build agent agent-aot oracle || exit

runtime=Microsoft-Windows-DotNETRuntime
others=Microsoft-DotNETCore-SampleProfiler:0:5:,EpConform-Payload::5:,EpConform-Described::5:
others+=,System.Threading.Tasks.TplEventSource:0x80:5:

# record KEYWORDS COMMAND...: traces an agent at work, into the file `trace`.
record() {
    local keywords=$1
    shift
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=trace DOTNET_EventPipeCircularMB=100 \
        DOTNET_EventPipeConfig="$runtime:$keywords:5:,${runtime}Private:0x4002000b:5:,$others" "$@" >answers <<'REQUESTS'
gc count=2
finalize count=3
allocate count=100 bytes=10000
throw count=2
contend
pool workers=2
unload
load name=Missing
load name=EpConform.Unlisted
burn ms=20 depth=3
write event=Integers values=min
write event=Integers values=max
write event=Floats values=max
write event=Scalars
write event=Text text="\u00e9\ud83d\ude00\n"
write event=Transfer related=01020304-0506-0708-090a-0b0c0d0e0f10
write event=Array length=3
write event=Nested
write event=Dynamic text=hello
activity depth=3
REQUESTS
}

record_coreclr() {
    record "$2" "$("$root/tools/dotnet-root" "$1")/dotnet" "$root/build/lib/epconform/agent/epconform-agent.dll"
}

# expect_agreement TRACE FIELDS: TraceEvent agrees, and at least that many fields were compared.
expect_agreement() {
    expect_status 0 "$root/tools/oracle/compare" "$1"
    (($(sed -n 's/.* fields=\([0-9]*\) .*/\1/p' output) >= $2)) || fail "too few fields: $(cat output)"
}

test_the_catalogue_describes_every_event_of_every_runtime() {
    local version
    for version in 6 7 8 9 10; do
        record_coreclr "$version" 0xffffffffffffffff
        expect_status 0 epconform check trace
        expect_no_output 'no known layout'
        # A payload is printed whole only if its fields leave bytes over.
        epconform dump --json trace | { grep -m 5 '"payload":' || true; } >output
        [[ ! -s output ]] || fail "$version: $(cat output)"
    done
}

test_traceevent_agrees_on_coreclr() {
    record_coreclr 10 0x4c14fccbd
    expect_agreement trace 10000
    epconform stat trace >output
    local name
    for name in GCSuspendEEBegin AssemblyLoadStop ThreadSample MethodDCEndVerbose Scalars Nested Array; do
        expect_output "/$name"
    done
    epconform dump --stacks --event ThreadSample trace >output
    expect_output EpConform.Agent.Workloads.Burn
}

test_traceevent_agrees_on_nativeaot_with_heap_snapshots() {
    record 0xffffffffffffffff "$root/build/lib/epconform/agent-aot/epconform-agent"
    expect_status 0 epconform check trace
    expect_agreement trace 1000
    expect_status 0 epconform dump --event GCBulkNode trace
}

test_traceevent_agrees_on_format_6() {
    expect_agreement "$root/fixtures/traces/format-6.nettrace" 15
}

test_the_oracle_notices_a_wrong_field_a_wrong_frame_and_a_missing_event() {
    local trace=$root/fixtures/traces/format-6.nettrace
    epconform dump --json "$trace" | sed 's/"Count":5/"Count":6/; s/"0x1010"/"0x1011"/; /"Again"/d' |
        expect_status 1 dotnet "$root/build/oracle/oracle.dll" compare "$trace"
    expect_output 'Count is 6, and TraceEvent has 5'
    expect_output 'stack is ["0x1011"]'
    expect_output 'only TraceEvent has Sample/Again'
}

run_tests

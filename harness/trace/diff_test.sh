#!/usr/bin/env bash
# `epconform diff`, on traces from the hosts and on the fixtures.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

traces=$root/fixtures/traces

# record FILE REQUEST...
record() {
    local file=$1
    shift
    printf '%s\n' "$@" | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$file \
        DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:0x8005:4,EpConform-Marker:0:4${more_providers:-} \
        "$root/build/bin/host-coreclr-like" >answers
}

test_two_runs_of_one_program_are_the_same() {
    record first 'gc count=2' throw 'load name=Missing'
    record second 'gc count=2' throw 'load name=Missing'
    ! cmp -s first second || fail "the files should differ in times and ids"
    expect_status 0 epconform diff first - <second
    expect_output 'The traces are the same after normalising'
    expect_status 0 epconform diff "$traces/format-4.nettrace" "$traces/format-4-plain-32-bit.nettrace"
}

test_types_and_counts_are_listed() {
    record first 'gc count=2' throw
    DOTNET_EventPipeThreadSamplingRate=8 record second 'gc count=3' 'mark name=new'
    expect_status 1 epconform diff first second
    expect_output 'appeared    EpConform-Marker/Mark: 0 -> 1'
    expect_output 'vanished    Microsoft-Windows-DotNETRuntime/ExceptionThrown: 1 -> 0'
    expect_output 'count       Microsoft-Windows-DotNETRuntime/GCStart: 2 -> 3'
    expect_output 'sampling-ns 1000000 -> 8000000'
}

test_the_first_differing_event_is_shown_in_context() {
    record first 'mark name='{a,b,c,d,e,f,g,h}
    record second 'mark name='{a,X,c,d,e,f,g,Y}
    expect_status 1 epconform diff first second
    expect_output '  thread#1 EpConform-Marker/Mark v0 name="a"'
    expect_output '- thread#1 EpConform-Marker/Mark v0 name="b"'
    expect_output '+ thread#1 EpConform-Marker/Mark v0 name="X"'
    expect_no_output '"Y"'
    expect_status 1 epconform diff first second --lines 10
    expect_output '"Y"'
    expect_status 0 epconform diff first second --ignore name
    expect_status 0 epconform diff first second --provider 'Microsoft*'
    expect_status 2 epconform diff first second --event Marc
    expect_output "did you mean 'Mark'?"
}

test_versions_and_layouts_are_compared() {
    expect_status 1 epconform diff --json "$traces/format-4.nettrace" "$traces/format-6.nettrace"
    expect_equal "$(jq -r '.differences[] | select(.kind == "version") | .message' output)" '1 -> 0,1'
    LC_ALL=C sed 's/s\x00m\x00a\x00l\x00l/t\x00i\x00n\x00y\x00!/' "$traces/format-4.nettrace" >renamed
    expect_status 1 epconform diff "$traces/format-4.nettrace" renamed
    expect_output 'layout      Sample/Scalars: the field small is now called tiny!'
}

test_ids_and_opcodes_are_compared() {
    printf 'write event=Versioned\n' | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=first \
        DOTNET_EventPipeConfig=EpConform-Payload:0:5 "$root/build/bin/host-coreclr-like" >answers
    # The id comes before the name, and the opcode after a tag's size and kind.
    LC_ALL=C sed 's/\x07\(\x00\x00\x00V\x00e\x00r\)/\x08\1/; s/\(\x01\x00\x00\x00\x01\)\x0b/\1\x09/' first >second
    expect_status 1 epconform diff first second
    expect_output 'id          EpConform-Payload/Versioned: 7 -> 8'
    expect_output 'opcode      EpConform-Payload/Versioned: 11 -> 9'
    expect_status 0 epconform diff first second --ignore "\$id" --ignore "\$opcode"
}

test_the_schema_view_leaves_out_counts_and_values() {
    record first 'gc count=2' 'mark name=a'
    record second 'gc count=3' 'mark name=b'
    expect_status 0 epconform diff --schema first second
    expect_output 'declared alike'
    record third 'gc count=3'
    expect_status 1 epconform diff --schema --json first third
    expect_equal "$(jq -c '[.differences[].kind, .events]' output)" '["vanished",""]'
}

test_a_rare_event_of_a_longer_run_is_listed_apart() {
    local more_providers=,EpConform-Agent:0xff:5 work=('spawn work=emit' join 'gc count=20')
    record first "${work[@]}" throw
    record second "${work[@]}"
    expect_status 1 epconform diff first second
    expect_output 'only-old    Microsoft-Windows-DotNETRuntime/ExceptionThrown: 1 -> 0'
    expect_no_output vanished
    expect_status 0 epconform diff --schema --json first second
    expect_equal "$(jq -c '[.rare[].kind] | unique' output)" '["only-old"]'
}

test_a_damaged_trace_is_compared_and_named() {
    head -c -1 "$traces/format-4.nettrace" >short
    expect_status 1 epconform diff "$traces/format-4.nettrace" short
    expect_output 'the same after normalising (7 events)'
    expect_output 'short: byte'
    echo text >other
    expect_status 2 epconform diff short other
    expect_output 'other: this is not a NetTrace file'
    expect_status 2 epconform diff - -
    expect_output 'only one of the traces'
}

run_tests

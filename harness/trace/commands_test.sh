#!/usr/bin/env bash
# stat, dump and check, from the command line.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

sample=$root/fixtures/traces/format-4.nettrace

# events OPTION...: the names of the sample's events that dump prints.
events() {
    epconform dump --json "$sample" "$@" | jq -r .event | paste -sd ' '
}

test_every_command_refuses_netperf_by_name() {
    printf '\x14\0\0\0!FastSerialization.1\4\4\1' >old
    local command
    for command in stat dump check; do
        expect_status 2 epconform "$command" old
        expect_output 'epconform: old: this is NetPerf'
    done
}

test_a_missing_file_or_a_folder_is_named() {
    expect_status 2 epconform stat absent
    expect_output 'cannot open absent: No such file'
    expect_status 2 epconform dump .
    expect_output '.: cannot read: Is a directory'
}

test_stat_counts_events_and_losses() {
    expect_status 0 epconform stat "$sample"
    expect_output 'events    7'
    expect_output '3 on thread 20'
    expect_output '2     0       0  Microsoft-DotNETCore-SampleProfiler/ThreadSample'
    expect_equal "$(epconform stat --json "$sample" | jq -c '[.events, .lost, .process, .start, .duration_ms, .fault]')" \
        '[7,5,77,"2024-05-06T07:08:09.010Z",7,null]'
}

test_dump_sorts_by_time_unless_told_not_to() {
    expect_equal "$(events)" 'GCSuspendEEBegin ThreadSample Scalars ThreadSample Arrays GCBulkEdge MethodDCEndVerbose'
    expect_equal "$(events --as-written)" 'GCSuspendEEBegin Scalars Arrays ThreadSample ThreadSample GCBulkEdge MethodDCEndVerbose'
}

test_dump_json_has_enum_names_and_exact_large_numbers() {
    epconform dump --json "$sample" >lines
    expect_equal "$(jq -c 'select(.id == 9) | [.time_ms, .timestamp, .fields.Reason, .enums.Reason]' lines)" \
        '[1,"2000",1,"SuspendForGC"]'
    expect_equal "$(jq -c 'select(.event == "Scalars") | [.fields.large, .fields.point.x]' lines)" \
        '["18446744073709551615",-7]'
}

test_control_characters_never_reach_the_terminal() {
    epconform dump "$sample" >output
    epconform dump --json "$sample" >>output
    expect_output 'label="a\x1b\"'
    expect_output '"label":"a\u001b\"'
    expect_no_output $'\x1b'
}

test_what_a_ci_service_would_obey_stays_text() {
    local texts=('##vso[task.complete]' '###[error]' '##teamcity[message]' '##x') command
    printf 'mark name=%s\n' "${texts[@]}" | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=loud \
        DOTNET_EventPipeConfig=EpConform-Marker:0:4 "$root/build/bin/host-coreclr-like" >answers
    for command in 'dump' 'dump --json' "diff --lines 99 $sample" "diff --json --lines 99 $sample"; do
        # shellcheck disable=SC2086 # It is several words.
        epconform $command loud >output || true
        expect_output 'task.complete'
        ! grep -iE '##[a-z]*\[' output || fail "$command let a command through"
    done
    expect_equal "$(epconform dump --json loud --event Mark | jq -r .fields.name | paste -sd ' ')" "${texts[*]}"
}

test_activities_are_shown_as_paths() {
    echo 'activity depth=2' | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=nested \
        DOTNET_EventPipeConfig=EpConform-Payload:0:5,System.Threading.Tasks.TplEventSource:0x80:4 \
        "$root/build/bin/host-coreclr-like" >answers
    expect_status 0 epconform dump nested
    expect_output '(activity //1/1/1) (related //1/1)'
    expect_status 0 epconform dump --json nested
    expect_output '"activity_path":"//1/1/1"'
    expect_output '"related_activity_path":"//1/1"'
}

test_stacks_are_named_from_rundown_even_from_a_pipe() {
    expect_status 0 epconform dump --stacks - < <(cat "$sample")
    expect_output 'at 0x1010 Space.Type.Spin'
    expect_equal "$(epconform dump --json --stacks --to 2 --from 2 "$sample" | jq -c .methods)" '["Space.Type.Spin",null]'
}

test_filters_choose_events() {
    expect_equal "$(events --provider sample)" 'Scalars Arrays'
    expect_equal "$(events --event 'GC*' --event 144)" 'GCSuspendEEBegin GCBulkEdge MethodDCEndVerbose'
    expect_equal "$(events --event Sample/Arrays --as-written)" Arrays
    expect_equal "$(events --thread 20)" GCBulkEdge
    expect_equal "$(events --from 3 --to 4 --provider 'Microsoft*')" ThreadSample
}

test_filters_that_leave_nothing_say_why() {
    expect_status 2 epconform dump "$sample" --event ThredSample
    expect_output "the trace has no event 'ThredSample'; did you mean 'ThreadSample'?"
    expect_status 2 epconform dump "$sample" --provider Sampel
    expect_output "the trace has no provider 'Sampel'"
    expect_status 2 epconform dump "$sample" --thread 99
    expect_output 'no event passes the filters'
    expect_status 2 epconform dump "$sample" --thread main
    expect_output "--thread takes a thread id, not 'main'"
    expect_status 2 epconform dump "$sample" --from soon
    expect_output "--from takes a number of milliseconds, not 'soon'"
    expect_status 2 epconform dump "$sample" --from 2 --to 1
    expect_output '--from is later than --to'
}

test_a_cut_trace_gives_its_events_and_then_the_place_and_cause() {
    head -c -20 "$sample" >short
    expect_status 1 epconform dump short
    expect_equal "$(wc -l <output)" 7
    tail -n 1 output | grep -qE "^epconform: short: byte [0-9]+: the trace is cut short: it ends at byte $(wc -c <short)," ||
        fail "$(cat output)"
    expect_status 1 epconform stat short
    expect_output 'events    6'
    expect_status 1 epconform check short
    expect_output 'framing     1 violation'
    expect_output 'end-marker  not reached'
}

test_check_passes_each_format_and_reports_in_json() {
    local trace
    for trace in "$root"/fixtures/traces/format-*.nettrace; do
        expect_status 0 epconform check - <"$trace"
        expect_output 'standard input: ok'
    done
    head -c -1 "$sample" | expect_status 1 epconform check --json -
    expect_equal "$(jq -c '[.ok, (.invariants[] | select(.violations > 0) | .name, .examples[0].offset)]' output)" \
        "[false,\"end-marker\",$(($(wc -c <"$sample") - 1))]"
}

test_a_full_disk_is_reported() {
    local status=0
    epconform dump "$sample" >/dev/full 2>output || status=$?
    expect_equal "$status" 2
    expect_output 'cannot write to standard output: No space left'
}

test_a_claimed_size_is_not_allocated() {
    { head -c 131 "$sample" && printf '\0\0\0\1\0'; } >boast
    # shellcheck disable=SC2016 # The inner shell expands them.
    expect_status 1 bash -c 'ulimit -d 8192 && exec "$0" check boast' "$EPCONFORM"
    expect_output 'the trace is cut short'
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# Some kernels randomise addresses more widely than ThreadSanitizer allows for.
expect_no_race() {
    expect_status 0 env TSAN_OPTIONS=halt_on_error=1 \
        setarch "$(uname -m)" --addr-no-randomize "$root/build/tsan/test/threads" "$@"
}

test_reading_and_printing_on_several_threads_race_with_nothing() {
    expect_no_race 0 21
}

nightly_test_many_more_traces_race_with_nothing() {
    expect_no_race 21 1000
}

record_large_trace() {
    printf '%s\n' 'emit count=100000 threads=2' | DOTNET_EnableEventPipe=1 \
        DOTNET_EventPipeOutputPath=$PWD/trace DOTNET_EventPipeConfig='EpConform-Agent:0:5:' \
        "$root/build/bin/host-coreclr-like" >/dev/null
}

test_commands_print_the_same_with_any_jobs_from_a_file_or_a_pipe() {
    record_large_trace
    head -c $(($(wc -c <trace) * 2 / 3)) trace >part
    local file command jobs
    for file in trace part; do
        for command in check 'check --semantic' stat 'dump --json'; do
            for jobs in 1 7; do
                # shellcheck disable=SC2086
                { epconform $command --jobs $jobs - 2>&1 || echo "status $?"; } <$file | cksum
                # shellcheck disable=SC2086,SC2002
                cat $file | { epconform $command --jobs $jobs - 2>&1 || echo "status $?"; } | cksum
            done >sums
            expect_equal "$(sort -u sums | wc -l)" 1
        done
    done
}

# `dump` cannot get far ahead of what has been read from it.
test_a_file_that_is_truncated_while_it_is_read_is_cut_short() {
    record_large_trace
    { epconform dump --as-written --jobs 2 trace 2>output || echo "status $?" >>output; } |
        { read -r && truncate -s $(($(wc -c <trace) - 1000)) trace && cat >/dev/null; }
    expect_output "the trace is cut short"
    expect_output "status 1"
}

run_tests

#!/usr/bin/env bash
# The hosts as programs. What their traces hold is the business of the scenarios.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

hosts=(coreclr-like nativeaot-like mono-like)

# ask PROGRAM LINE...
ask() {
    printf '%s\n' "${@:2}" | TMPDIR=$PWD "$1"
}

test_a_host_says_hello_and_answers_each_line() {
    for host in "${hosts[@]}"; do
        WORD='two words' expect_status 0 ask "$root/build/bin/host-$host" \
            'gc count=3' '' 'fly' 'burn ms=soon' 'getenv name=WORD' 'mark name=x'
        expect_equal "$(sed -E '1s/=[0-9]+( |$)/=N\1/2g' output)" \
            "hello protocol=1 runtime=$host version=10.0.12 pid=N thread=N
ok collections=3
unsupported
error message=\"ms must be a whole number from 0 to 3600000, not 'soon'\"
ok set=true value=\"two words\"
ok written=false"
    done
}

test_a_refused_request_does_nothing() {
    expect_status 0 ask "$root/build/bin/host-coreclr-like" \
        'exit code=3 colour=red' 'exit on=other' 'emit event=Blue' 'spawn work=emit size=1' 'join'
    expect_output 'exit has no key colour'
    expect_output 'only the main thread can return'
    expect_output "EpConform-Agent has no event 'Blue'"
    expect_output 'ok events=0'
}

test_a_wrong_command_line_is_explained() {
    expect_status 2 "$root/build/bin/host-mono-like" --fault nonsense
    expect_output "there is no fault 'nonsense'; --list-faults names them"
    expect_status 2 "$root/build/bin/host-mono-like" --fault
    expect_output 'usage: host-mono-like'
}

test_each_fault_has_a_name_of_its_own_and_a_description() {
    for host in "${hosts[@]}"; do
        "$root/build/bin/host-$host" --list-faults
    done >faults
    [[ -s faults ]] || fail "no host lists a fault"
    expect_equal "$(grep -vP '^[a-z0-9-]+\t\S.*$' faults || true)" ""
    # Two hosts may offer one fault, as they do for user_events.
    expect_equal "$(sort -u faults | cut -f1 | uniq -d)" ""
}

test_the_mono_profiler_says_when_it_is_off() {
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeConfig=Microsoft-DotNETRuntimeMonoProfiler:0x10:5 \
        expect_status 0 ask "$root/build/bin/host-mono-like"
    expect_output 'start with MONO_DIAGNOSTICS=--diagnostic-mono-profiler=enable'
}

test_a_rundown_that_nobody_reads_does_not_hold_up_the_program() {
    mkfifo requests replies trace
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeConfig=Nobody DOTNET_EventPipeOutputPath=trace \
        TMPDIR=$PWD "$root/build/bin/host-coreclr-like" <requests >replies &
    local pid=$! reply i
    exec 3>requests 4<replies 5<trace
    # So many assemblies that their rundown is more than the pipe holds.
    for ((i = 0; i < 1000; i++)); do
        printf '%s\n' "context name=c$i" "load name=EpConform.Plugin context=c$i by=path"
    done >&3 &
    expect_equal "$(head -n 2001 <&4 | grep -c loaded=1)" 1000

    kill -TERM "$pid"
    head -c 2000 <&5 >/dev/null # the rundown has begun
    echo jit >&3
    read -r -t 60 reply <&4 || fail "the JIT waits for the rundown"
    expect_equal "$reply" "ok compiled=true"
    cat <&5 >/dev/null
    expect_status 143 wait "$pid"
}

# Samples, collections, exceptions and events all at once, and an exit in the middle of them.
expect_clean_under() {
    export DOTNET_EnableEventPipe=1 DOTNET_EventPipeCircularMB=1 DOTNET_EventPipeOutputStreaming=1
    export DOTNET_EventPipeConfig='*:0xffffffffffffffff:5,Microsoft-DotNETCore-SampleProfiler:0:5'
    export MONO_DIAGNOSTICS=--diagnostic-mono-profiler=enable
    for host in "${hosts[@]}"; do
        expect_status 7 ask "$root/build/$1/bin/host-$host" \
            'spawn work=burn' 'spawn work=sleep depth=2000' 'gc count=5 threads=3' \
            'gc mode=background' 'unload' 'jit method=generic' 'throw count=5 threads=2 depth=3' \
            'sampling-enable' 'sampling-set mode=real hertz=2000' 'burn ms=20' 'join' \
            'spawn work=emit threads=2' 'callbacks provider=late' 'exit how=exit code=7 on=other'
        expect_no_output Sanitizer
        expect_no_output error
    done
}

test_the_hosts_are_clean_under_address_sanitizer() {
    expect_clean_under asan
}

test_the_hosts_are_clean_under_thread_sanitizer() {
    expect_clean_under tsan
}

run_tests

#!/usr/bin/env bash
# The hosts' binder, payload, heap and threading verbs: what they refuse, and that they are sound.
# The scenarios check the events that they write.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

# expect_error REQUEST... MESSAGE: the last request is refused with that message.
expect_error() {
    printf '%s\n' "${@:1:$#-1}" | expect_status 0 "$root/build/bin/host-coreclr-like"
    expect_equal "$(tail -n 1 output)" "error message=\"${*: -1}\""
}

test_bad_loads_are_explained() {
    local hold=('handler on=resolving wait=hold' 'load name=x held=true')
    expect_error 'load name=../x' "name must be a simple name of under 128 bytes, not '../x'"
    expect_error 'load name=x version=1.0' "version must be like 1.0.0.0, not '1.0'"
    expect_error 'load name=x version=1.0.0.65536' "version must be like 1.0.0.0, not '1.0.0.65536'"
    expect_error 'load name=x context=c' "there is no context 'c'"
    expect_error 'load name=x held=true' 'the load ended without meeting a wait=hold handler'
    expect_error 'load name=x held=true threads=2' 'a held load has one thread of its own'
    expect_error "${hold[@]}" 'load name=y held=true' 'a load is already held'
    expect_error 'context name=c' 'context name=c' "there is already a context 'c'"
    expect_error 'handler on=load' 'only a custom context has a Load method'
    expect_error 'release' 'no load is held'
}

test_bad_guids_are_explained() {
    local id
    for id in 1 01020304-0506-0708-090a-0b0c0d0e0f1g 01020304-0506-0708-090a-0b0c0d0e0f100; do
        expect_error "set-activity id=$id" "id must be a GUID with hyphens, not '$id'"
    done
}

expect_sound() {
    DOTNET_EnableEventPipe=1 expect_status 0 "$1/bin/host-coreclr-like" <<'REQUESTS'
context name=c
handler on=resolving context=c wait=meet nested=EpConform.Listed result=plugin
load name=EpConform.Plugin context=c use=true threads=4
load name=EpConform.Plugin.resources culture=fr-CA context=c threads=4
load name=EpConform.Plugin by=file threads=4
load name=EpConform.Plugin by=from use=true threads=4
handler on=resolving wait=hold
load name=Missing held=true
gc
release
write event=Points length=70000
activity depth=200 threads=2
retain count=5000
allocate count=500
finalize count=5
contend count=3
pool workers=3
pool workers=2
REQUESTS
    expect_equal "$(grep -c 'ok loaded=4 failed=0' output) $(grep -vc '^ok' output)" '4 1'
}

test_the_workloads_are_clean_under_address_sanitizer() {
    expect_sound "$root/build/asan"
}

test_the_workloads_are_clean_under_thread_sanitizer() {
    expect_sound "$root/build/tsan"
}

run_tests

#!/usr/bin/env bash
# The .NET agent's side of the protocol, on real runtimes.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

build agent agent-aot || exit
portable=$root/build/lib/epconform/agent
native=$root/build/lib/epconform/agent-aot/epconform-agent

# answers REQUEST...: what the agent says to them, without its hello.
answers() {
    printf '%s\n' "$@" | dotnet "$portable/epconform-agent.dll" | tail -n +2
}

expect_error() {
    expect_equal "$(answers "$1")" "error message=\"$2\""
}

test_one_build_runs_on_every_runtime() {
    local line version
    for line in 6 7 8 9 10 11; do
        version=$(build_of $line)
        printf '%s\n' 'gc count=3' unload 'load name=EpConform.Listed' 'load name=Missing' |
            expect_status 0 "$("$root/tools/dotnet-root" "$version")/dotnet" "$portable/epconform-agent.dll"
        expect_output "hello protocol=1 runtime=coreclr version=$version pid="
        grep -qE " build=\"?${version}[^ ]*\+[0-9a-f]{40}" output || fail "no commit in $(head -n 1 output)"
        expect_equal "$(tail -n +2 output | tr '\n' '|')" \
            'ok collections=3|ok collections=2|ok loaded=1 failed=0|ok loaded=0 failed=1|'
    done
}

test_the_native_agent_declines_what_it_cannot_do() {
    printf '%s\n' 'gc count=2' unload 'load name=EpConform.Listed' jit | expect_status 0 "$native"
    expect_output 'hello protocol=1 runtime=nativeaot version='
    expect_equal "$(tail -n +2 output | tr '\n' '|')" 'ok collections=2|unsupported|unsupported|unsupported|'
}

test_quoted_values_go_both_ways() {
    export 'ODD_NAME=a "b"\	é'
    expect_equal "$(answers '' 'getenv name="ODD\u005fNAME"' 'getenv name=UNSET_NAME' | tr '\n' '|')" \
        'ok set=true value="a \"b\"\\\t\u00e9"|ok set=false|'
}

test_bad_requests_are_explained() {
    expect_equal "$(answers fly)" unsupported
    expect_error 'burn' "burn needs the key 'ms'"
    expect_error 'burn ms=-1' "ms must be a whole number from 0 to 3600000, not '-1'"
    expect_error 'gc colour=red' "gc has no key 'colour'"
    expect_error 'gc count=1 count=2' 'count is given twice'
    expect_error 'gc 3' "expected key=value, not '3'"
    expect_error 'gc mode=fast' "mode must be one of blocking, compacting, background, not 'fast'"
    expect_error 'mark name="a' 'the value of name has no closing quote'
    expect_error 'mark name="a"b' 'the value of name goes on after its closing quote'
    expect_error 'mark name="\u12"' 'the value of name has a bad escape'
    expect_error 'set-activity id=1' "id must be a GUID with hyphens, not '1'"
    expect_error 'exit on=other' 'only the main thread can return'
}

test_bad_loads_are_explained() {
    expect_error 'load name=../x' "name must be the simple name of an assembly, not '../x'"
    expect_error 'load name=x version=1.0' "version must be like 1.0.0.0, not '1.0'"
    expect_error 'load name=x culture=!' "culture must be like fr-FR, not '!'"
    expect_error 'load name=x context=c' "there is no context 'c'"
    expect_error 'load name=x held=true' 'the load ended without meeting a wait=hold handler'
    expect_error 'load name=x held=true threads=2' 'a held load has one thread of its own'
    expect_error 'context name=default' "there is already a context 'default'"
    expect_error 'handler on=load' 'only a custom context has a Load method'
    expect_error 'release' 'no load is held'
}

test_each_way_of_ending_has_its_status() {
    local pair
    ulimit -c 0
    for pair in 'code=7:7' 'how=exit code=9 on=other:9' how=unhandled:134 how=fail-fast:134 how=abort:134 \
        how=sigterm:143 how=sigkill:137; do
        expect_status "${pair#*:}" dotnet "$portable/epconform-agent.dll" <<<"exit ${pair%:*}"
        expect_equal "$(sed -n 2p output)" ok
    done 2>/dev/null
}

test_no_output_names_the_checkout() {
    ! grep -rlF "$root" "$portable" "$native" || fail "these files hold the path of the checkout"
}

test_without_an_sdk_the_build_says_what_to_install() {
    mkdir bin
    ln -s "$(command -v bash)" "$(command -v cat)" "$(command -v sed)" "$(command -v dirname)" bin
    expect_status 2 env PATH="$PWD/bin" "$root/runtimes/dotnet/build-agent" portable agent.dll
    expect_output 'needs the .NET SDK, version 8 or later'
}

run_tests

#!/usr/bin/env bash
# Target files.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# refuses CAUSE LINE...: a target file of these lines is reported once, though two cases would run.
refuses() {
    VIA='[ipc, startup]' ticks ticks.yaml 1 1
    write wrong.yaml "${@:2}"
    runs 2 ticks.yaml --target wrong.yaml
    expect_output "$1"
    expect_equal "$(grep -cF -- "$1" output)" 1
}

# sees FILE NAME=VALUE...: a scenario that passes if the target has those variables.
sees() {
    local pair
    write "$1" 'title: Variables' 'steps:'
    for pair in "${@:2}"; do
        echo "  - {getenv: {name: ${pair%%=*}}, reply: {value: ${pair#*=}}}" >>"$1"
    done
}

test_a_wrong_file_is_refused_with_its_place_and_cause() {
    set_up
    refuses "wrong.yaml:1:1: unknown key 'comand'; did you mean 'command'?" 'comand: [true]'
    refuses 'the target has no `command`' 'family: mono'
    refuses 'no shell is involved' 'command: mono agent.exe'
    refuses 'is circular' 'extends: wrong.yaml'
    refuses "did you mean 'mono-like'?" 'extends: mono-lik'
    refuses 'wrong.yaml:1:10: no target or file' 'extends: other.yaml:x'
    refuses 'wrong.yaml:2:16:' 'extends: host.yaml' 'capabilities: [samplr]'
    refuses 'wrong.yaml:2:18:' 'extends: host.yaml' 'deadline-factor: 0'
    refuses 'wrong.yaml:2:12:' 'extends: host.yaml' 'transport: udp'
    refuses 'wrong.yaml:2:9:' 'extends: host.yaml' 'family: ../other'
    refuses 'wrong.yaml:2:10:' 'extends: host.yaml' 'version: main'
    refuses 'wrong.yaml:2:16:' 'extends: host.yaml' 'needs: [{file: [a], hint: b}]'
    refuses 'wrong.yaml:2:17: there is no file' 'extends: host.yaml' 'known-failures: none.yaml'
    refuses 'env.NOT_SET_ANYWHERE' 'command: ["${env.NOT_SET_ANYWHERE}"]'
}

test_a_command_that_does_not_start_is_reported_once() {
    set_up
    refuses 'missing: No such file or directory. Build it.' 'command: [./missing]' 'hint: Build it.'
    refuses 'host.yaml: Permission denied' 'command: [./host.yaml]'
    refuses 'cannot start no-such-launcher' 'extends: host.yaml' 'launcher: [no-such-launcher]'
    printf '\177ELF\2\2\1' >foreign
    chmod +x foreign
    refuses 'a program for another CPU needs a `launcher`' 'command: [./foreign]'
    refuses 'no hello line: the target exited with status 4' \
        'command: [sh, -c, "echo libfoo is missing >&2; exit 4"]'
    expect_output 'libfoo is missing'
    refuses 'the agent speaks protocol 2, and this epconform speaks 1' \
        'command: [echo, hello protocol=2]'
    refuses 'the first line is not a hello' 'command: [printf, "\\nNo framework was found\\n"]'
    expect_output 'No framework was found'
    expect_empty_tmpdir
}

test_the_other_targets_still_run() {
    set_up
    asks gc.yaml gc
    write wrong.yaml 'command: [./missing]'
    runs 2 gc.yaml --target wrong.yaml --target host.yaml
    expect_equal "$(result '.target, .outcome')" 'host.yaml pass'
    expect_equal "$(jq -c '[.targets[] | has("error")]' results.json)" '[true,false]'
}

test_the_environment_is_clean_and_reaches_the_target_as_typed() {
    set_up
    write base/target.yaml "command: ['$host']" 'env: {KEPT: 010, REPLACED: base, LAST: base}'
    write mine.yaml 'extends: base/target.yaml' \
        'env: {REPLACED: false, PASSED: "${env.OUTER}", HERE: "${here}"}'
    sees env.yaml KEPT='{matches: "010"}' REPLACED=false PASSED='a b' HERE="'$(pwd -P)'" \
        LAST=scenario OUTER='{missing: true}' HOME='"${dir}"'
    echo 'env: {LAST: scenario}' >>env.yaml
    OUTER='a b' runs 0 env.yaml --target mine.yaml
}

test_a_launcher_goes_in_front_and_can_be_taken_away() {
    set_up
    write launched.yaml 'extends: mono-like' 'launcher: [env, LAUNCHED=yes]'
    write plain.yaml 'extends: launched.yaml' 'launcher: []'
    sees env.yaml LAUNCHED=yes
    runs 1 env.yaml --target launched.yaml --target plain.yaml
    expect_equal "$(result .outcome)" 'pass fail'
}

test_relative_paths_start_at_the_file_that_holds_them() {
    set_up
    asks gc.yaml gc
    mkdir -p port/build
    ln -s "$host" port/build/runtime
    write port/base.yaml 'command: [build/runtime]' 'needs: [{file: build/runtime, hint: Make it.}]' \
        'argument: {command: ["${argument-path}/runtime"]}'
    write port/fixed.yaml 'extends: base.yaml:build'
    runs 0 gc.yaml --target port/base.yaml --target port/base.yaml:port/build --target port/fixed.yaml
    runs 2 gc.yaml --target port/base.yaml:typo
    expect_output "cannot start $(pwd -P)/typo/runtime"
    rm port/build/runtime
    runs 2 gc.yaml --target port/base.yaml
    expect_output 'port/build/runtime is missing. Make it.'
}

test_capabilities_follow_inheritance_and_versions() {
    set_up
    write base.yaml 'extends: host.yaml' \
        'capabilities: [x.kept, x.dropped, {name: x.new, versions: ">=11"}, {name: x.old, versions: 9}]'
    write mine.yaml 'extends: base.yaml' 'version: 9.0.4' 'without: x.dropped' 'capabilities: x.own'
    asks gc.yaml gc
    runs 0 gc.yaml --target mine.yaml
    expect_equal "$(jq -r '.targets[0].capabilities | join(" ")' results.json)" \
        'threads startup.pause startup.file exit.status exit.signals unloading x.kept x.old x.own'
}

test_known_failures_are_inherited_unless_refused() {
    set_up
    ticks ticks.yaml 1 2
    write base/known.yaml 'failures: [{scenario: ticks, check: count, reason: Broken.}]'
    write base/target.yaml 'extends: ../host.yaml' 'known-failures: known.yaml'
    write heir.yaml 'extends: base/target.yaml'
    write rebel.yaml 'extends: base/target.yaml' 'inherit-known-failures: false'
    runs 1 ticks.yaml --target heir.yaml --target rebel.yaml
    expect_equal "$(result .expected)" 'true false'
    runs 1 ticks.yaml --target heir.yaml --no-known-failures
    rerun 1
}

test_the_deadline_factor_is_inherited_and_bounds_the_hello_too() {
    set_up
    write base.yaml 'command: [sleep, 600]' 'deadline-factor: 0.01'
    refuses 'no hello line: still waiting after 0.2 s' 'extends: base.yaml'
}

test_tcp_carries_every_kind_of_session() {
    set_up
    # Without its default socket, the host can be reached in no other way.
    write phone.sh '#!/bin/sh' 'TMPDIR=$TMPDIR/none exec "$@"'
    chmod +x phone.sh
    write phone.yaml 'extends: mono-like' 'transport: tcp' 'launcher: [./phone.sh]'
    VIA='[ipc, startup, suspended]' ticks ticks.yaml 3 3
    sees env.yaml DOTNET_DiagnosticPorts='{matches: "127.0.0.1:[0-9]+,connect,nosuspend"}'
    echo '  - ipc: ProcessInfo' >>env.yaml
    runs 0 ticks.yaml env.yaml --target phone.yaml
    expect_outcomes env=pass ticks=pass ticks=pass ticks=pass
    expect_status 0 epconform doctor --target phone.yaml
    expect_output 'over TCP'
}

test_tcp_does_not_fail_cases_by_itself() {
    set_up
    write phone.yaml 'extends: mono-like' 'transport: tcp'
    runs 0 config/mono-ports ipc/default-port-suspend --target phone.yaml
    expect_equal "$(result 'select(.outcome != "pass") | .reason')" \
        'needs ipc.default-socket: a runtime that listens on the default diagnostics socket'
}

test_a_stalled_tcp_stream_holds_the_runtime_back() {
    set_up
    write phone.yaml 'extends: mono-like' 'transport: tcp'
    # The 3 MB come slowly enough for any buffer between the two ends to take them.
    write stall.yaml 'title: Stalled' \
        'session: {providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}' \
        'steps:' '  - stall: main'
    for _ in {1..15}; do
        printf '  - %s\n' 'write: {event: Bytes, length: 10000, count: 20}' 'sleep: {ms: 10}'
    done >>stall.yaml
    echo 'expect: [{trace: {lost: {min: 1, max: 299}}}]' >>stall.yaml
    runs 0 stall.yaml --target phone.yaml
}

run_tests

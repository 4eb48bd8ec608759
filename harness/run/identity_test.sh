#!/usr/bin/env bash
# Settings, and what a run says that it tested.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

test_a_setting_reaches_every_target_and_every_rerun() {
    set_up
    asks gc.yaml gc
    fake_agent one 'gc=[[ $DOTNET_gcServer != "a b=1" ]] || exit 9'
    write two.yaml 'extends: one.yaml' 'env: {DOTNET_gcServer: "0"}'
    runs 0 gc.yaml --target one.yaml --target two.yaml
    runs 1 gc.yaml --target one.yaml --target two.yaml --env 'DOTNET_gcServer=a b=1'
    expect_outcomes gc=fail gc=fail
    expect_equal "$(jq -c '.targets[1].settings' results.json)" '["DOTNET_gcServer=a b=1"]'
    rerun 1
    runs 1 --rerun-failed results.json
    local bad
    for bad in DOTNET_gcServer '=1' 'A B=1'; do
        runs 2 gc.yaml --target one.yaml --env "$bad"
        expect_output '--env takes NAME=VALUE'
    done
}

test_the_callers_own_settings_are_said_to_be_left_out() {
    set_up
    asks gc.yaml gc
    export DOTNET_gcServer=1 COMPlus_TieredPGO=0 DOTNET_ROOT=/opt DOTNET_CLI_HOME=/opt
    runs 0 gc.yaml --target host.yaml
    grep 'do not inherit' output | grep DOTNET_gcServer | grep -q COMPlus_TieredPGO
    expect_no_output DOTNET_ROOT
    expect_status 0 epconform explore --target coreclr-like --seed 1 --scenarios 1 --out findings
    expect_output 'do not inherit'
    runs 0 gc.yaml --target host.yaml --env DOTNET_gcServer=1 --env COMPlus_TieredPGO=0
    ! grep 'do not inherit' output | grep -q 'gcServer\|TieredPGO' || fail "$(cat output)"
}

test_every_report_says_what_was_tested() {
    set_up
    asks gc.yaml gc
    write tcp.yaml 'extends: mono-like' 'transport: tcp'
    runs 0 gc.yaml --target host.yaml --target tcp.yaml --env DOTNET_gcServer=1 \
        --junit junit --tap tap --markdown markdown --html html
    expect_equal "$(jq -r '[.targets[].os] | join(" ")' results.json)" 'Linux Linux'
    local file arch build
    arch=$(jq -er '.targets[0].arch' results.json)
    build=$(jq -er '.targets[0].build' results.json)
    for file in output junit tap markdown html; do
        for part in Linux "$arch" "$build" "DOTNET_gcServer=1 $host"; do
            grep -qF -- "$part" "$file" || fail "$file lacks $part"
        done
    done
}

# fits STATUS KEYS: whether an entry with these keys covers a failure on the agent.
fits() {
    write known.yaml "failures: [{scenario: gc, check: process, reason: It dies., $2}]"
    runs "$1" gc.yaml --target agent.yaml --known-failures known.yaml
}

test_a_known_failure_can_be_for_some_machines_and_capabilities() {
    set_up
    asks gc.yaml gc
    fake_agent agent 'gc=exit 3'
    echo 'capabilities: [x.big]' >>agent.yaml
    fits 1 'os: linux'
    sed -i 's/version=1.0/& os=Linux arch=arm64/' agent.sh
    fits 0 'os: linux, arch: [x86, arm*]'
    fits 1 'os: Windows'
    fits 1 'arch: x64'
    fits 0 'when: x.big'
    fits 1 'unless: x.big'
    fits 2 'when: smapler'
}

test_a_known_failure_says_its_nature_and_links_its_report() {
    set_up
    asks gc.yaml gc
    fake_agent agent 'gc=exit 3'
    fits 0 'nature: by-design, link: "https://example.org/1"'
    expect_output 'It dies. [by design] https://example.org/1'
    expect_equal "$(result '.failures[] | .nature, .link')" 'by-design https://example.org/1'
    fits 2 'nature: deffect'
    expect_output "did you mean 'defect'"
    fits 2 'link: "javascript:alert(1)"'
}

run_tests

#!/usr/bin/env bash
# What the shipped target files make of capabilities. The hosts stand in for the runtimes.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

# The scenarios in which a step or a check, and not a whole case, depends on one of these.
scenarios_that_adapt_to() {
    local names="$*"
    (cd "$root/scenarios" && grep -rlE "(when|unless): \[(.*, )?(${names// /|})[],]" . |
        sed 's|^\./||; s|\.yaml$||')
}

capabilities_of() {
    epconform run ipc/process-info --target "$1" --json capabilities.json >/dev/null
    jq -r '.targets[0].capabilities[]' capabilities.json
}

# A whole case that loses a capability does not run, so only those that adapt could fail.
test_leaving_out_any_capability_fails_no_case() {
    local host capability scenarios tried=0
    for host in coreclr-like nativeaot-like mono-like; do
        for capability in $(capabilities_of "$host"); do
            mapfile -t scenarios < <(scenarios_that_adapt_to "$capability")
            ((${#scenarios[@]} > 0)) || continue
            printf '%s\n' "extends: $host" "without: [$capability]" >less.yaml
            expect_status 0 epconform run ipc/process-info "${scenarios[@]}" --target less.yaml
            tried=$((tried + 1))
        done
    done
    ((tried >= 10)) || fail "only $tried capabilities were left out"
}

test_a_target_that_declares_almost_nothing_fails_no_case() {
    local host
    for host in coreclr-like nativeaot-like mono-like; do
        printf '%s\n' "command: ['$root/build/bin/host-$host']" 'capabilities: [rundown]' \
            "known-failures: '$root/runtimes/$host/known-failures.yaml'" >bare.yaml
        expect_status 0 epconform run 'config/*' ipc/{unknown-command,unsupported-commands} --target bare.yaml
    done
}

# limits_with HELLO_KEYS OPTION...: what turns checks off for a `dotnet` that adds those to its hello line.
limits_with() {
    cat >agent <<EOF
#!/bin/sh
"$root/build/bin/host-coreclr-like" | sed -u '1s/\$/ $1/'
EOF
    chmod +x agent
    printf '%s\n' 'extends: dotnet' 'command: [./agent]' 'inherit-known-failures: false' >mine.yaml
    epconform run suspend/event-shape --target mine.yaml --json mine.json "${@:2}" >output 2>&1 || true
    jq -r '.targets[0].capabilities | map(select(startswith("gc."))) | "<" + join(" ") + ">"' mine.json
}

test_only_a_setting_explains_a_gc_that_turns_checks_off() {
    expect_equal "$(limits_with background=false)" '<>'
    expect_equal "$(limits_with background=false --env DOTNET_gcConcurrent=1)" '<>'
    expect_equal "$(limits_with background=false --env DOTNET_gcConcurrent=0)" '<gc.no-background>'
    expect_equal "$(limits_with background=false --env COMPlus_gcConcurrent=0x0)" '<gc.no-background>'
    expect_equal "$(limits_with 'background=false System.GC.Concurrent=false')" '<gc.no-background>'
    expect_equal "$(limits_with gc=server)" '<>'
    expect_equal "$(limits_with gc=server --env DOTNET_gcServer=1)" '<gc.server>'
    expect_equal "$(limits_with gc=workstation --env DOTNET_gcServer=1)" '<>'
}

test_every_report_says_why_a_case_is_unsupported() {
    local why='a runtime that can unload a collectible AssemblyLoadContext' report
    printf '%s\n' 'title: Unloads' 'steps: [unload]' >unloads.yaml
    expect_status 0 epconform run unloads.yaml ipc/process-info --target mono-like \
        --json r.json --markdown r.md --junit r.xml --tap r.tap --html r.html
    for report in output r.json r.md r.xml r.tap r.html; do
        grep -qF "needs unloading: $why" "$report" || fail "$report does not say why"
    done
    expect_status 0 epconform report r.json --conformance
    expect_output "$why"
}

run_tests

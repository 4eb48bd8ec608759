#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

host=$root/build/bin/host-coreclr-like

# stops_at STEP CAUSE ARGUMENT...: that step is the first to fail, for that cause.
stops_at() {
    expect_status 1 env TMPDIR="$PWD" "$EPCONFORM" doctor "${@:3}"
    expect_equal "$(grep -E '^(ok|FAIL) ' output | tail -n 1)" "FAIL  $1"
    expect_output "$2"
}

test_sound_targets_pass_every_step_and_leave_nothing() {
    mkdir scratch
    for target in coreclr-like nativeaot-like mono-like; do
        TMPDIR=$PWD/scratch expect_status 0 epconform doctor --target $target
        expect_equal "$(grep -c '^ok ' output)" 10
    done
    rmdir scratch
}

test_a_target_that_does_not_come_up_is_explained() {
    stops_at starts "No such file" -- ./missing
    stops_at "says hello" "libfoo.so: not found" -- sh -c 'echo libfoo.so: not found >&2; exit 127'
    stops_at "says hello" "speaks protocol 2" -- sh -c 'echo hello protocol=2; cat'
    stops_at "opens its diagnostics port" "no diagnostics socket appeared" \
        -- sh -c 'echo hello protocol=1 runtime=r version=1 pid=1 thread=1'
    stops_at "says hello" "deadline-factor" --deadline 1 -- cat
}

test_a_launcher_that_cannot_run_its_program_has_not_started() {
    printf '%s\n' 'launcher: [env]' 'command: [./missing]' >program.yaml
    stops_at starts "missing was not found" --target program.yaml
    printf '%s\n' 'launcher: [env, no-such-emulator]' "command: ['$host']" >emulator.yaml
    stops_at starts "the launcher env could not run its program (status 127)" --target emulator.yaml
    stops_at starts "agent.sh was not found" -- sh "$PWD/agent.sh"
    # The launcher may know where the program is.
    printf '%s\n' "launcher: [env, 'PATH=${host%/*}']" "command: [${host##*/}]" >elsewhere.yaml
    expect_status 0 epconform doctor --target elsewhere.yaml
}

test_a_missing_file_gets_only_its_own_hint() {
    printf '%s\n' 'command: [./agent]' 'hint: Install the runtime.' 'needs: [{file: agent, hint: Build it.}]' >t.yaml
    stops_at starts "agent is missing. Build it." --target t.yaml
    expect_no_output "Install the runtime."
    expect_no_output "no shell"
}

test_seeded_faults_stop_it_at_their_steps() {
    stops_at "answers ProcessInfo" "byte-swapped" -- "$(host_with big-endian-process-id)" \
        --fault big-endian-process-id
    stops_at "wrote a valid trace" "byte-swapped" -- "$(host_with big-endian-trace)" \
        --fault big-endian-trace
    expect_status 1 epconform check "$(sed -n 's/.*The trace is kept as //p' output)"
    stops_at "wrote a valid trace" "end-marker" -- "$(host_with no-end-marker)" --fault no-end-marker
    # shellcheck disable=SC2016
    stops_at "writes a marker" "answered 'unsupported'" \
        -- sh -c 'sed -u s/^mark/fly/ | "$0"' "$host"
    # shellcheck disable=SC2016
    stops_at exits "its status is 7" -- sh -c '"$0"; exit 7' "$host"
}

test_a_capability_that_is_only_declared_is_named() {
    printf '%s\n' 'extends: nativeaot-like' 'capabilities: [events.binder]' >boasts.yaml
    expect_status 1 epconform doctor --target boasts.yaml
    expect_equal "$(grep '^FAIL' output)" 'FAIL  has the capability events.binder'
    expect_no_output 'is ready'
}

test_the_callers_dotnet_root_reaches_the_target() {
    # shellcheck disable=SC2016
    DOTNET_ROOT=/some/root stops_at "says hello" "root is /some/root" \
        -- sh -c 'echo "root is $DOTNET_ROOT" >&2'
}

# Each fault is listed in only one of the hosts.
host_with() {
    local program
    for program in "$root"/build/bin/host-*; do
        [[ $("$program" --list-faults) != *"$1"$'\t'* ]] || break
    done
    echo "$program"
}

test_a_draft_is_a_working_target_from_any_folder() {
    # shellcheck disable=SC2016
    local odd='a "b" ${c}: #d'
    cp "$host" "$odd"
    expect_status 0 epconform doctor --draft first.yaml -- "./$odd"
    grep -qx 'extends: coreclr-like' first.yaml
    expect_status 0 epconform doctor --draft other/second.yaml --target first.yaml
    cd other
    expect_status 0 epconform run suspend/gc-count --target second.yaml
    expect_no_output unsupported
}

test_a_draft_replaces_nothing() {
    echo mine >mine.yaml
    expect_status 2 epconform doctor --draft mine.yaml --target mono-like
    expect_output "mine.yaml exists already"
    expect_status 2 epconform doctor
    expect_output "needs either --target"
}

run_tests

#!/usr/bin/env bash
# Runs the suite on 32-bit and big-endian hosts under qemu-user, with this machine's goldens.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"
# shellcheck source=runtimes/outcomes.sh
source "$root/runtimes/outcomes.sh"

# check_cpu CPU EMULATOR: only a timing case may differ from this machine, by being inconclusive,
# and those that load the profiler, which is built for this machine.
check_cpu() {
    needs "$1-linux-gnu-gcc" "$2"
    expect_status 0 ninja -C "$root" "build/$1/hosts"
    local file targets=() status=0
    for file in "$root/runtimes/cross/$1"/*.yaml; do
        targets+=(--target "$file")
    done
    epconform run "${targets[@]}" --json cross.json >output 2>&1 || status=$?
    ((status == 0 || status == 3)) || fail "the run exited $status:"$'\n'"$(tail -n 100 output)"
    expect_same_outcomes "$native" cross.json '(.second.outcome == "inconclusive" and .first.gaps != null)
        or (.second.outcome == "unsupported" and (.first.scenario | test("^commands/(startup-)?profiler$")))'
}

test_32_bit_hosts_have_the_same_outcomes() {
    check_cpu i686 qemu-i386
}

test_big_endian_hosts_have_the_same_outcomes() {
    check_cpu s390x qemu-s390x
}

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
native=$folder/native.json
(cd "$folder" && expect_status 0 epconform run --json "$native") || exit 1
run_tests

#!/usr/bin/env bash
# Runs a part of the suite on 32-bit and big-endian hosts under qemu-user, with this machine's goldens.
# `tools/matrix --platforms` runs all of it.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"
# shellcheck source=runtimes/outcomes.sh
source "$root/runtimes/outcomes.sh"

# The areas with the most pointers and numbers in their bytes.
areas=(ipc/ monoprofiler/ payload/ rundown/ runtime/ suspend/)

# check_cpu CPU EMULATOR: each case has the outcome that it has on this machine.
check_cpu() {
    needs "$1-linux-gnu-gcc" "$2"
    expect_status 0 ninja -C "$root" "build/$1/hosts"
    local file targets=()
    for file in "$root/runtimes/cross/$1"/*.yaml; do
        targets+=(--target "$file")
    done
    expect_status 0 epconform run "${areas[@]}" "${targets[@]}" --json cross.json
    expect_same_outcomes "$native" cross.json false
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
(cd "$folder" && expect_status 0 epconform run "${areas[@]}" --json "$native") || exit 1
run_tests

#!/usr/bin/env bash
# Each semantic invariant fails once a real runtime's traces are altered.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

test_each_invariant_is_shown_to_fail() {
    needs dotnet
    build programs agent build/test/prove-invariants
    expect_status 0 epconform run --target dotnet@10 --keep --out kept
    local traces
    mapfile -t traces < <(find kept -name '*.nettrace' -size -8000k)
    EPCONFORM_HOME=$root expect_status 0 "$root/build/test/prove-invariants" coreclr \
        "$(build_of 10)" "${traces[@]}"
}

run_tests

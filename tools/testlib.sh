# shellcheck shell=bash
# For test scripts: source this, define test_* functions, and call run_tests last.
# Each test runs in a subshell with `set -e`, in an empty folder of its own.
# TEST_FILTER=text runs only the tests whose names hold that text.
# NIGHTLY=1 adds the nightly_test_* functions, which take too long for each change.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
EPCONFORM=${EPCONFORM:-$root/build/bin/epconform}
# shellcheck source=.ci/versions.sh
source "$root/.ci/versions.sh"

epconform() {
    "$EPCONFORM" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# Leaves the test out, saying why. In CI that is a failure.
skip() {
    echo "skipped: $*" >&2
    exit 77
}

# needs PROGRAM...: leaves the test out unless each program is installed.
needs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# build NINJA_TARGET...: for a script that is run by itself. `ninja test-real` has built them already.
build() {
    [[ -n ${ALREADY_BUILT:-} ]] || ninja --quiet -C "$root" "$@" >&2
}

# build_of LINE: the whole version that dotnet@LINE stands for.
build_of() {
    basename "$(epconform fetch "dotnet@$1")"/shared/Microsoft.NETCore.App/*
}

# expect_status N COMMAND...: runs the command, and keeps both of its streams in the file `output`.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >output 2>&1 || status=$?
    ((status == wanted)) || fail "$* exited $status, not $wanted:"$'\n'"$(tail -n 60 output)"
}

expect_output() {
    grep -qF -- "$1" output || fail "the output lacks '$1':"$'\n'"$(tail -n 60 output)"
}

expect_no_output() {
    ! grep -qF -- "$1" output || fail "the output holds '$1':"$'\n'"$(tail -n 60 output)"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

run_tests() {
    local passed=0 failed=0 skipped=0 name scratch status
    set +e
    for name in $(compgen -A function test_) $([[ -z ${NIGHTLY:-} ]] || compgen -A function nightly_test_); do
        [[ $name == *"${TEST_FILTER:-}"* ]] || continue
        scratch=$(mktemp -d)
        (
            set -eo pipefail
            cd "$scratch"
            "$name"
        )
        status=$?
        rm -rf "$scratch"
        if ((status == 0)); then
            passed=$((passed + 1))
        elif ((status == 77)) && [[ -z ${CI:-} ]]; then
            skipped=$((skipped + 1))
        else
            echo "FAILED: $name" >&2
            failed=$((failed + 1))
        fi
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0 && passed + skipped > 0))
}

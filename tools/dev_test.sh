#!/usr/bin/env bash
# ./dev, with stand-ins for apt-get and sudo.
# shellcheck disable=SC2016 source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

set_up() {
    mkdir bin
    printf '#!/bin/sh\necho "$*" >>"%s/calls"\n' "$PWD" >bin/apt-get
    printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
    chmod +x bin/*
    export PATH=$PWD/bin:$PATH
    unset CI
}

test_on_a_terminal_it_asks_before_it_installs() {
    needs script
    set_up
    local command="'$root/dev' install missing=no-such-program present=sh"
    expect_status 2 script -qec "$command" /dev/null <<<''
    expect_output 'packages are missing: missing'
    [[ ! -e calls ]] || fail "it ran apt-get $(cat calls)"
    expect_status 0 script -qec "$command" /dev/null <<<y
    grep -q '^install .* missing$' calls
}

test_without_a_terminal_it_installs_what_is_missing() {
    set_up
    expect_status 0 "$root/dev" install missing=no-such-program present=sh </dev/null
    grep -q '^install .* missing$' calls
}

run_tests

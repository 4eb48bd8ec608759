#!/usr/bin/env bash
# shellcheck disable=SC2016
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

# try_page STATUS LINE...: runs a page that is one console block.
try_page() {
    printf '%s\n' '```text file=a/b' 'saved (8.31 ms) [x]' '```' '```console' "${@:2}" '```' >page.md
    expect_status "$1" "$root/tools/run-page" page.md
}

test_a_true_page_passes() {
    try_page 0 '$ name=a/b' "\$ cat \\" '  $name' 'sav... (8.2 ms) [x]' '$ false  # exits 1'
    expect_output "3 commands"
}

test_an_untrue_page_fails() {
    try_page 1 '$ false'
    expect_output "It exited 1, not 0."
    try_page 1 '$ seq 2' 2 1
    expect_output "The output lacks: 1"
    try_page 1 '$ echo 10.0.12' 10.0.0
    try_page 1
    expect_output "no commands"
}

run_tests

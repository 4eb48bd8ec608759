#!/usr/bin/env bash
# Today's code on the files of the first release, in fixtures/released.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

set_up() {
    cp -r "$root"/fixtures/released/. .
    export TMPDIR=$PWD
}

outcomes() {
    jq -r '.results[] | [.scenario, .case, .outcome, .expected, .failures[]?.check] | @tsv' "$1" |
        grep -v $'\tsignal\t'
}

test_scenarios_a_target_file_a_golden_and_known_failures_mean_what_they_did() {
    set_up
    expect_status 0 epconform run scenarios --target target.yaml --json today.json
    diff <(outcomes results.json) <(outcomes today.json)
    expect_status 0 epconform compare results.json today.json
    expect_status 0 epconform run rude --target rude.yaml
    expect_status 0 epconform golden record scenarios/pass --target target.yaml
    expect_status 0 epconform golden diff scenarios/pass
}

test_known_failures_still_tell_one_failure_from_another() {
    set_up
    sed -i 's/actual: "3 came"/actual: "4 came"/' known-failures.yaml
    expect_status 1 epconform run scenarios --only fail/checks --target target.yaml
    expect_output "check 'absent' failed"
}

test_a_result_document_opens_whole() {
    set_up
    expect_status 0 epconform report results.json --tap today.tap --json today.json
    diff results.tap today.tap
    # New keys may come, but each old one keeps its value.
    jq -en --slurpfile old results.json --slurpfile new today.json \
        '[$old[0] | paths(scalars) as $path | getpath($path) == ($new[0] | getpath($path))] | all' \
        >/dev/null
}

test_a_catalogue_file_decodes_a_trace() {
    set_up
    expect_status 0 epconform run scenarios/pass/checks.yaml --case three.ipc --target target.yaml \
        --keep --out out
    mkdir -p home/fixtures
    cp -r catalogue home/fixtures
    EPCONFORM_HOME=$PWD/home expect_status 0 epconform dump "$(find out -name main.nettrace)"
    expect_output 'Stopping'
    expect_output 'Reason=Collecting'
}

test_a_host_builds_against_the_header_and_runs_the_cases_that_it_did() {
    set_up
    cc -Wall -Wextra -Werror -pthread -I"$root/reference/include" -x c tiny-host.c.txt \
        header-use.c.txt -x none "$root/build/lib/libeventpipe.a" -o tiny-host
    export TINY_HOST=$PWD/tiny-host
    expect_status 0 epconform doctor --target tiny.yaml
    mapfile -t scenarios <tiny-passes.txt
    expect_status 0 epconform run "${scenarios[@]}" --target tiny.yaml --json today.json
    expect_equal "$(jq -r '[.results[] | select(.outcome == "pass") | .scenario] | unique[]' \
        today.json)" "$(cat tiny-passes.txt)"
}

run_tests

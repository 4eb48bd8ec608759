#!/usr/bin/env bash
# A target that hangs in case after case.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/runlib.sh"

# hanging_agent VERB: hangs.yaml, which never answers the verb.
hanging_agent() {
    fake_agent hangs "$1=sleep 60"
    echo 'deadline-factor: 0.1' >>hangs.yaml
}

test_a_target_that_hangs_in_every_case_is_given_up_on() {
    set_up
    local n
    for n in {10..29}; do
        asks "cases/$n.yaml" gc
    done
    hanging_agent gc
    runs 1 cases --target hangs.yaml --target host.yaml --jobs 8
    expect_output 'Gave up on hangs.yaml, with 16 cases not run: the target hung in 4 of its first 4 cases'
    expect_equal "$(result .outcome | tr ' ' '\n' | sort | uniq -c | xargs)" '16 error 4 fail 20 pass'
    expect_no_process_left
    runs 1 cases --target hangs.yaml --only '1[0-5]' --jobs 6 --keep-going
    expect_no_output 'Gave up'
}

test_one_area_that_hangs_does_not_end_the_run() {
    set_up
    local n
    for n in {1..6}; do
        asks "cases/a/$n.yaml" load
        asks "cases/b/$n.yaml" gc
    done
    hanging_agent load
    runs 1 cases --target hangs.yaml --jobs 4
    expect_equal "$(result .outcome | tr ' ' '\n' | sort | uniq -c | xargs)" '6 fail 6 pass'
}

run_tests

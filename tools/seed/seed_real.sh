#!/usr/bin/env bash
# A small fixed sample of tools/seed-regressions, on real CoreCLR.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../testlib.sh"

build programs agent seed
export ALREADY_BUILT=1

survey() {
    epconform run "$@" --target dotnet@10 --keep --out survey --json survey.json >survey.log
}

test_backport_names_a_wrong_field_of_the_runtime_and_of_a_library() {
    survey runtime/exception-thrown bridge/events
    expect_status 0 "$root/tools/seed-regressions" --survey survey.json --cases 1 --jobs 2 \
        ExceptionThrown:ExceptionHRESULT:double NewDiagnosticListener:SourceName:misspell
    expect_output 'backport noticed 2 of 2 (100%): 1 of 1 native, 1 of 1 managed'
    expect_output 'noticed   noticed  native'
}

test_backport_names_an_event_that_is_sometimes_lost_or_has_no_stack() {
    survey runtime/exception-thrown
    expect_status 0 "$root/tools/seed-regressions" --survey survey.json --only backport --jobs 2 \
        ExceptionThrown:-:{drop-some,no-stack}
    expect_output 'backport noticed 2 of 2'
}

test_a_change_that_never_takes_effect_is_not_counted() {
    survey runtime/exception-thrown
    # The survey's traces are now said to come from a case that has no such event.
    sed -i 's|"runtime/exception-thrown"|"runtime/thread-created"|' survey.json
    expect_status 0 "$root/tools/seed-regressions" --survey survey.json --only run ExceptionThrown:ExceptionHRESULT:zero
    expect_output '-         -        native'
    expect_no_output 'run noticed'
    expect_status 2 "$root/tools/seed-regressions" --survey survey.json ExceptionThrown:ExceptionType:double
    expect_output 'no case has a value that ExceptionThrown:ExceptionType:double would change'
}

run_tests

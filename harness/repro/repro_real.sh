#!/usr/bin/env bash
# Exported projects on real runtimes. tools/repro-findings tries them all.
# shellcheck disable=SC2016 source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

build agent || exit

test_a_regression_exits_1_on_the_bad_build_and_0_on_the_good_one() {
    expect_status 0 epconform repro exceptions/flags --target dotnet@11 --out report --skip-build
    grep -q "Last good build: .NET $(build_of 8)," report/ISSUE.md || fail "no last good build"
    grep -q 'First bad build: .NET 9.0.4' report/ISSUE.md || fail "no first bad build"
    expect_status 0 dotnet build report -o out --disable-build-servers
    expect_status 1 "$(epconform fetch dotnet@11)/dotnet" out/repro.dll
    expect_output 'actual:   [16]'
    expect_status 0 "$(epconform fetch dotnet@8)/dotnet" out/repro.dll
}

test_a_scenario_s_text_stays_text() {
    cat >own.yaml <<'YAML'
title: "a\u2028return 0; */ </details> ``` [x](y)"
env: {ODD: "\"); {0} $(x) \\ ```\n"}
session: {providers: [EpConform-Payload]}
steps: [{write: {event: Text, text: "\" + 1 + \"{e}"}}]
expect: [{values: {of: EpConform-Payload/Text, field: text, are: ["\"); return 0; // {e}"]}}]
YAML
    expect_status 0 epconform repro own.yaml --target dotnet@6 --out report --skip-build
    expect_output 'actual:   [" + 1 + "{e}]'
    grep -qF 'hold: a return 0; \*/ \</details\> \`\`\` \[x\](y)' report/ISSUE.md || fail "the title is not escaped"
    grep -qx '````csharp' report/ISSUE.md || fail "the fence is too short"
}

# No build is good here, so only the values can show that the project fails for the case's reason.
test_a_project_reads_the_fields_of_a_self_describing_event() {
    expect_status 0 epconform repro counters/interval --case none --condition decimal-comma --target dotnet@11 --out report --skip-build
    expect_output 'actual:   [Payload.Series=Interval=1000]'
    cp "$root/scenarios/eventsource/self-describing.cs" .
    printf '%s\n' 'title: T' 'session: {providers: [EpConform-Options]}' 'steps: [code: {file: self-describing.cs, method: WriteTwoShapes}]' \
        'expect: [values: {of: EpConform-Options/Shape, field: $fields, are: [number]}]' >own.yaml
    expect_status 0 epconform repro own.yaml --target dotnet@11 --out names --skip-build
    expect_output 'actual:   [number, text, number]'
}

test_a_project_builds_the_libraries_that_it_loads() {
    expect_status 0 epconform repro binder/version-mismatch-result --target dotnet@11 --out report
    expect_output 'exits 1 on .NET'
}

nightly_test_a_change_in_behaviour_is_exported() {
    printf '%s\n' 'title: T' 'session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]}' \
        'steps: [throw]' 'expect: [{count: {of: ExceptionThrown}}]' >own.yaml
    expect_status 0 epconform repro own.yaml --target dotnet@8 --target dotnet@11 --out report --change '*ExceptionEIP'
    expect_output "exits 1 on .NET $(build_of 11), 0 on .NET $(build_of 8)"
}

run_tests

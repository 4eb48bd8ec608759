#!/usr/bin/env bash
# Today's code on the files that earlier releases stored, in fixtures/released.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

releases=(504b1ee 96999eb)

# set_up RELEASE: goes into a copy of its files.
set_up() {
    start=${start:-$PWD}
    cp -r "$root/fixtures/released/$1" "$start"
    cd "$start/$1" || exit
    export TMPDIR=$PWD
}

outcomes() {
    jq -r '.results[] | [.scenario, .case, .outcome, .expected, .failures[]?.check] | @tsv' "$1" |
        grep -v $'\tsignal\t'
}

test_scenarios_target_files_goldens_and_known_failures_mean_what_they_did() {
    for release in "${releases[@]}"; do
        set_up "$release"
        expect_status 0 epconform run scenarios --target target.yaml --json today.json
        diff <(outcomes results.json) <(outcomes today.json)
        expect_status 0 epconform compare results.json today.json
    done
}

test_a_golden_that_still_holds_is_not_recorded_again() {
    set_up 504b1ee
    expect_status 0 epconform golden record scenarios/pass --target target.yaml
    expect_status 0 epconform golden diff scenarios/pass
}

test_a_golden_of_format_1_is_recorded_again_with_today_s_names() {
    set_up 96999eb
    # The hosts write no event with a renamed field, so this catalogue renames one.
    mkdir -p home/fixtures
    cp -r "$root"/fixtures/{agent,catalogue} home/fixtures
    ln -s "$root/runtimes" "$root/scenarios" home
    sed -i 's| Sku:| Product/Sku:|' home/fixtures/catalogue/runtime.events
    export EPCONFORM_HOME=$PWD/home
    expect_status 0 epconform run scenarios/pass/rundown.yaml --target target.yaml
    expect_status 0 epconform golden record scenarios/pass/rundown.yaml --target target.yaml
    expect_status 0 epconform golden accept scenarios/pass/rundown.yaml
    expect_equal "$(head -n 1 goldens/rundown.golden)" '# epconform golden 2'
    grep -q ' Product=CoreClr ' goldens/rundown.golden
    expect_status 0 epconform run scenarios/pass/rundown.yaml --target target.yaml
    sed -i '1s/2/1/' goldens/rundown.golden
    expect_status 1 epconform run scenarios/pass/rundown.yaml --target target.yaml
}

test_known_failures_of_a_broken_agent_still_match() {
    set_up 504b1ee
    expect_status 0 epconform run rude --target rude.yaml
}

test_drafted_known_failures_still_match() {
    set_up 96999eb
    expect_status 0 epconform run scenarios --target target.yaml --no-known-failures \
        --known-failures drafted-known-failures.yaml
}

test_known_failures_still_tell_one_failure_from_another() {
    for release in "${releases[@]}"; do
        set_up "$release"
        sed -i 's/actual: "[13] came"/actual: "4 came"/' known-failures.yaml
        expect_status 1 epconform run scenarios --only fail/checks --target target.yaml
        expect_output "check 'absent' failed"
    done
}

test_every_capability_can_still_be_declared_and_taken_away() {
    set_up 96999eb
    expect_status 0 epconform run scenarios/pass/crash.yaml --target with-all.yaml
    expect_status 0 epconform run scenarios/pass/crash.yaml --target without-all.yaml --target coreclr-like \
        --json today.json
    expect_equal "$(jq -r '[.results[].outcome] | join(" ")' today.json)" 'unsupported pass'
}

test_every_scenario_id_still_exists() {
    set_up 96999eb
    expect_status 0 epconform list
    expect_equal "$(cut -d' ' -f1 output | grep -vxFf - scenario-ids.txt || true)" ''
}

test_known_failures_can_still_name_every_released_case() {
    set_up 96999eb
    {
        echo failures:
        sed -E 's/([^ ]*) (.*)/  - {scenario: \1, case: "\2", target: another, check: c, reason: r}/' case-names.txt
    } >every-case.yaml
    expect_status 0 epconform run --only config/processor-numbers --target coreclr-like --known-failures every-case.yaml
    sed -i 's/case: "read", /case: "raed", /' every-case.yaml
    expect_status 2 epconform run config/processor-numbers --target coreclr-like --known-failures every-case.yaml
    expect_output "has no case 'raed'"
}

test_a_result_document_opens_whole() {
    for release in "${releases[@]}"; do
        set_up "$release"
        expect_status 0 epconform report results.json --tap today.tap --json today.json
        diff results.tap today.tap
        # New keys may come, but each old one keeps its value.
        jq -en --slurpfile old results.json --slurpfile new today.json \
            '[$old[0] | paths(scalars) as $path | getpath($path) == ($new[0] | getpath($path))] | all' \
            >/dev/null
    done
}

test_a_catalogue_file_decodes_a_trace() {
    echo gc | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=trace \
        DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:0x1:4 "$root/build/bin/host-coreclr-like" >answers
    for release in "${releases[@]}"; do
        set_up "$release"
        mkdir -p home/fixtures
        cp -r catalogue home/fixtures
        EPCONFORM_HOME=$PWD/home expect_status 0 epconform dump ../trace
        expect_output 'Stopping Reason=Collecting'
    done
}

test_a_host_builds_against_the_header_and_runs_the_cases_that_it_did() {
    set_up 504b1ee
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

#!/usr/bin/env bash
# Runs the commands of the manual's guides, and checks the pipeline that they point to.
# packaging/install_real.sh runs those of porting.md, which need an installation, and
# runtimes/dotnet/code_real.sh those of writing-a-scenario.md, which compile C#.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

test_ci_gating() {
    expect_status 0 "$root/tools/run-page" "$root/docs/ci-gating.md"
}

# It builds a program twice.
nightly_test_checking_an_event_source() {
    expect_status 0 "$root/tools/run-page" "$root/docs/eventsource.md"
}

test_readme_and_backports() {
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$root/dev" >dev
    chmod +x dev
    expect_status 0 "$root/tools/run-page" "$root/README.md"
    expect_status 0 "$root/tools/run-page" "$root/docs/backports.md"
}

test_four_shards_merged_equal_one_whole_run() {
    local shard steady='del(.started, .seconds, .behaviour)
        | .results[] |= {scenario, case, target, outcome, expected, rerun}'
    expect_status 0 epconform run suspend --json whole.json
    for shard in 1 2 3 4; do
        expect_status 0 epconform run suspend --shard $shard/4 --json shard-$shard.json
    done
    expect_status 0 epconform merge shard-*.json --json merged.json
    diff <(jq -S "$steady" whole.json) <(jq -S "$steady" merged.json)
}

test_actionlint_accepts_the_workflow() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/epconform/actionlint
    PATH=$PATH:$prefix/bin
    if ! command -v actionlint >/dev/null; then
        needs micromamba
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge actionlint=1.7.12
    fi
    expect_status 0 actionlint "$root"/examples/ci/github-*.yml
}

build agent || exit
run_tests

#!/usr/bin/env bash
# epconform.exe under Wine, on real Windows runtimes: a sample of the suite, and each kind of command.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../../tools/testlib.sh"
# shellcheck source=tools/windows/wine.sh
source "$root/tools/windows/wine.sh"

set -e
ninja --quiet -C "$root" agent
"$root/tools/windows/build" --quiet build/windows/test/layer.exe
runtime=$("$root/tools/windows/root" 10.0.12 win-x64)
target=wine:$(wine_path "$runtime")
wine_start

program=$root/build/windows/bin/epconform.exe
exe() {
    wine "$program" "$@"
}

# Gives the test a temporary folder of its own. Wine sets TMP itself, so cmd has to.
start_stuck() {
    mkdir temp
    printf '%s\n' 'title: It takes long' 'session: {via: startup, providers: [EpConform-Agent]}' \
        'steps: [{sleep: {ms: 600000}}]' >long.yaml
    wine cmd /c "set TMP=$(wine_path "$PWD/temp")&& $(wine_path "$program") run long.yaml --target $target --json results.json" \
        >output 2>&1 &
    shell=$!
    wait_until "find temp -name '*.nettrace' | grep -q ."
    harness=$(processes_here '^Z:.*epconform.exe.run')
    worker=$(processes_here 'epconform.exe.--worker')
    agent=$(processes_here epconform-agent)
    [[ $harness && $worker && $agent ]] || fail "not all have started: $(cat output)"
}

# The ids of the processes that run in the test's folder or below it, and whose command matches.
processes_here() {
    local process
    for process in /proc/[0-9]*; do
        if [[ $(readlink "$process/cwd") == "$PWD"* ]] && grep -qas "$1" "$process/cmdline"; then
            echo "${process#/proc/}"
        fi
    done
}

wait_until() {
    timeout 120 sh -c "until $1; do sleep 0.1; done" || fail "never: $1"$'\n'"$(cat output)"
}

expect_nothing_left() {
    wait "$shell" || true
    wait_until "! grep -qs '^State:.[^Z]' /proc/$worker/status /proc/$agent/status"
    expect_equal "$(ls temp)" ''
}

test_the_layer_does_what_no_runtime_asks_of_it() {
    expect_status 0 wine "$root/build/windows/test/layer.exe"
}

test_a_sample_of_the_suite_is_as_expected() {
    expect_status 0 exe run --target "$target" --json results.json suspend/gc-count shutdown/sudden-death \
        ipc/both-port-kinds ipc/missing-payload binder/load-from session/sixty-four
    expect_equal "$(jq -r '.targets[].os' results.json)" Windows
    (($(jq '[.results[] | select(.outcome == "pass")] | length' results.json) >= 8))
}

test_backport_and_explore_run() {
    local old
    old=wine:$(wine_path "$("$root/tools/windows/root" 10.0.0 win-x64)")
    expect_status 0 exe backport "$old" "$target" suspend/gc-count
    expect_status 0 exe explore --target "$target" --seed 1 --scenarios 3 --out found
}

test_a_trace_from_linux_reads_the_same_through_any_path() {
    expect_status 0 epconform run suspend/gc-count --target dotnet@10.0.12 --keep --out kept
    mkdir 'é 日本'
    cp "$(find kept -name '*.nettrace' | head -n 1)" 'é 日本/😀.nettrace'
    expect_status 0 exe check 'é 日本\😀.nettrace'
    epconform dump --json 'é 日本/😀.nettrace' >linux.json
    exe dump --json - <'é 日本/😀.nettrace' | cmp - linux.json
}

test_a_golden_is_accepted_in_place_of_the_old_one() {
    mkdir -p é/{scenarios,goldens}/suspend
    cp "$root/scenarios/suspend/gc-count.yaml" é/scenarios/suspend
    local golden=é/goldens/suspend/gc-count.golden shipped=$root/fixtures/goldens/suspend/gc-count.golden
    echo old >"$golden"
    cp "$shipped" "$golden.pending"
    expect_status 0 exe golden accept é/scenarios
    cmp "$golden" "$shipped"
}

test_the_zip_runs_where_it_is_unpacked() {
    "$root/packaging/zip" "$PWD" >/dev/null
    unzip -q epconform-*.zip -d 'un pâcked'
    program=$(echo "$PWD"/un*/*/bin/epconform.exe)
    expect_status 0 exe run suspend/gc-count --target "$target" --html 'ré\port.html'
    grep -q suspend/gc-count ré/port.html
    # There is no dotnet.exe on Wine's PATH.
    expect_status 2 exe run suspend/gc-count
    expect_output 'the target dotnet could not be used'
}

test_the_tool_package_fetches_and_runs_a_published_build() {
    needs micromamba
    local sdk=${XDG_CACHE_HOME:-$HOME/.cache}/epconform/windows-sdk
    [[ -d $sdk ]] ||
        micromamba create --quiet --yes --prefix "$sdk" --platform win-64 --channel conda-forge dotnet-sdk=10.0.100
    NUPKG_RIDS=win-x64 NUPKG_OUT=$PWD "$root/packaging/nupkg" >/dev/null
    unzip -q epconform.win-x64.*.nupkg
    # A folder feed, so that Wine needs no network.
    echo '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
        <ItemGroup><PackageDownload Include="Microsoft.NETCore.App.Runtime.win-x64" Version="[10.0.12]" /></ItemGroup>
        </Project>' >pack.csproj
    expect_status 0 dotnet restore pack.csproj --packages feed
    echo '<configuration><packageSources><clear /><add key="feed" value="feed" /></packageSources></configuration>' \
        >nuget.config
    # With W^X on, .NET 10 dies under Wine 8, and so would the SDK.
    expect_status 0 env -u DOTNET_ROOT WINEPATH="$(wine_path "$sdk/dotnet")" DOTNET_EnableWriteXorExecute=0 \
        wine tools/any/win-x64/bin/epconform.exe run suspend/gc-count gc/pinning --target dotnet@10.0.12 \
        --env DOTNET_EnableWriteXorExecute=0
    expect_output '4 passed'
}

test_ctrl_c_leaves_partial_results_and_nothing_else() {
    start_stuck
    # Wine turns this signal into the console's event.
    kill -INT "$harness"
    expect_nothing_left
    expect_equal "$(jq .partial results.json)" true
}

test_a_killed_harness_leaves_nothing() {
    start_stuck
    kill -KILL "$harness"
    expect_nothing_left
}

test_a_killed_worker_leaves_nothing() {
    start_stuck
    kill -KILL "$worker"
    expect_nothing_left
    expect_equal "$(jq -r '.results[].outcome' results.json)" error
}

run_tests

#!/usr/bin/env bash
# A sound runtime passes under documented settings, and one that loses a feature without them fails.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

# Each of these failed a scenario that did not set it.
settings=(
    ThreadPool_ForceMinWorkerThreads=10 ThreadPool_ForceMaxWorkerThreads=10 ThreadPool_ThreadTimeoutMs=0
    ThreadPool_CooperativeBlocking=0 ThreadPool_DisableStarvationDetection=1 HillClimbing_Disable=1
    GCLOHThreshold=200000 GCHeapHardLimit{SOH,LOH,POH}"=10000000"
    TC_QuickJit=0 TC_CallCounting=0 TC_OnStackReplacement=0
    PerfMapEnabled=1 PerfMapJitDumpPath=. EnableDiagnostics_Profiler=0
    SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=1
)

passes_under_the_settings() {
    expect_status 0 epconform run "$@" --target dotnet@11 "${settings[@]/#/--env=DOTNET_}"
}

test_scenarios_set_what_they_depend_on() {
    passes_under_the_settings threading/pool-{growth,limits,throughput,workers} runtime/{thread-pool,allocation-tick} \
        gc/segments jit/{tiers,on-stack-replacement} commands/{perf-map,startup-profiler} binder/corelib-resources
}

nightly_test_the_whole_suite_passes_under_the_settings() {
    passes_under_the_settings
}

test_a_build_that_loses_background_gc_fails() {
    # The harness cannot see what a launcher sets, so this stands for such a build.
    printf '%s\n' 'extends: dotnet@11' 'launcher: [env, DOTNET_gcConcurrent=0]' >lost.yaml
    expect_status 1 epconform run suspend/background-collection --target lost.yaml
    expect_status 0 epconform run suspend/{background-collection,event-shape} --target lost.yaml \
        --env DOTNET_gcConcurrent=0
    expect_output 'gc.no-background'
}

test_runtimeconfig_json_explains_a_missing_background_gc() {
    local agent=$root/build/lib/epconform/agent/epconform-agent
    jq '.runtimeOptions.configProperties["System.GC.Concurrent"] = false' "$agent.runtimeconfig.json" >own.json
    printf '%s\n' 'extends: dotnet' "command: [dotnet, exec, --runtimeconfig, '$PWD/own.json', '$agent.dll']" >own.yaml
    expect_status 0 epconform run suspend/{background-collection,event-shape} --target own.yaml
    expect_output 'gc.no-background'
}

test_a_command_that_the_target_file_leaves_out_fails_nothing() {
    printf '%s\n' 'extends: dotnet@11' 'without: [ipc.collect-tracing-5, ipc.profilers, knobs.coreclr]' >less.yaml
    expect_status 0 epconform run ipc/{unknown-command,unsupported-commands} config/prefix --target less.yaml
}

build agent
run_tests

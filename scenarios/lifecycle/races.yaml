format: 2
title: Tracing may start and stop while other threads dispose EventSources or unload assemblies
subjects: [session]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
session: {via: step, providers: ["${provider}"], rundown: "${rundown}", buffer-mb: 4, markers: false, tolerate: [loss]}
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Race.Begin, args: ["${action}"]}
anchors:
  - &end {code: {file: lifecycle.cs, method: Race.End}}
  - &sessions [&start {start: main}, &stop {stop: main}, *start, *stop, *start, *stop, *start, *stop, *end]
  - &types {action: define-type, provider: EpConform-Again, rundown: false}
# Some examples; `epconform explore --matrix races` has every combination.
cases:
  sources: {with: {action: recreate-source, provider: EpConform-Again, rundown: false}, steps: *sessions}
  unloads:
    requires: [events.binder, events.gc.detail]
    # The keywords of a heap snapshot.
    with: {action: unload, provider: "Microsoft-Windows-DotNETRuntime:0x1980001:5", rundown: false}
    steps: *sessions
  # The next two differ from this one only by the rundown or the perf map.
  collectible-types: {requires: [events.binder], with: *types, steps: *sessions}
  rundowns: {requires: [events.binder, rundown], with: {<<: *types, rundown: true}, steps: *sessions}
  perf-maps:
    requires: [events.binder, ipc.perf-maps]
    with: *types
    env: {DOTNET_PerfMapJitDumpPath: "${dir}"}
    steps: [&on {ipc: {command: EnablePerfMap, payload: [{u32: 1}]}}, &off {ipc: DisablePerfMap}, *on, *off, *on, *off, *end]

format: 2
title: Method events and rundown agree with the perf map on addresses, sizes and names
subjects: [jit, rundown]
rules: [WITNESS-4]
requires: [knobs.perf-map, events.jit.detail, threads]
# PerfMapEnabled=3 writes the perf map without a jitdump.
env: {DOTNET_PerfMapEnabled: "3", DOTNET_PerfMapJitDumpPath: "${dir}", DOTNET_TieredCompilation: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit:5"], rundown: true}
anchors:
  - &map {text: "${map.result}", facts: Code, by: MethodStartAddress, where: {MethodNamespace: Workload}}
steps:
  - code: {file: workload.cs, method: Run}
  # .NET 11 buffers the map until it is closed.
  - {ipc: DisablePerfMap, when: [ipc.perf-maps]}
  - {code: {file: program.cs, method: PerfMap}, as: map}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: load, witness: {<<: *map, of: MethodLoadVerbose}}
  - {name: rundown, witness: {<<: *map, of: MethodDCEndVerbose, during: trace}}

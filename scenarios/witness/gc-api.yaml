format: 2
title: Each GC's events agree with GC.GetGCMemoryInfo on every generation
subjects: [gc]
rules: [WITNESS-2]
requires: [events.gc.detail]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000", DOTNET_GCLOHThreshold: "14C08", DOTNET_GCHighMemPercent: "5A"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
anchors:
  - &program {text: "${seen.result}", during: seen}
steps:
  - {code: {file: program.cs, method: OwnView.Collections}, as: seen}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: start, witness: {<<: *program, of: GCStart, facts: GC}}
  - {name: end, witness: {<<: *program, of: GCEnd, facts: GC}}
  - {name: statistics, witness: {<<: *program, of: GCHeapStats, facts: Stats}}
  - {name: history, witness: {<<: *program, of: GCGlobalHeapHistory, facts: History}}
  - {name: load, witness: {<<: *program, of: GCGlobalHeapHistory, where: {CondemnedGeneration: 2}, facts: Load}}
  # The API adds up the heaps, and each has an event of its own.
  - {name: generations, unless: [gc.server], witness: {<<: *program, of: GCPerHeapHistory, items: Values, facts: Generation}}

format: 2
title: GC events agree with the profiler API on generations, segments, handles and the objects that move
subjects: [gc]
rules: [WITNESS-1]
requires: [profiler.native, events.gc.detail, events.gc.movement, threads]
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env:
  CORECLR_ENABLE_PROFILING: "1"
  CORECLR_PROFILER: "{04030201-0605-0807-090a-0b0c0d0e0f11}"
  CORECLR_PROFILER_PATH: "${lib}/profiler.so"
  # What the test profiler records in profiler.facts.
  EPCONFORM_WATCH: gc
  DOTNET_GCgen0size: "4000000"
  # 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
  DOTNET_GCLOHThreshold: "14C08"
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc+gchandle+gcheapsurvivalandmovement:4"]}
anchors:
  - &profiler {file: "${dir}/profiler.facts", unmatched: facts}
steps:
  - code: {file: workload.cs, method: Run}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: collections, witness: {<<: *profiler, of: [GCStart, GCEnd], facts: GC, by: Count}}
  - {name: generations, witness: {<<: *profiler, of: GCGenerationRange, facts: Range, by: [RangeStart, Generation, RangeUsedLength, RangeReservedLength]}}
  # Without regions, the large object fits into the first segment.
  - name: segments
    unless: [gc.segments]
    witness: {<<: *profiler, of: GCCreateSegment, where: {Type: LargeObjectHeap}, facts: Segment, by: Address}
  - {name: moved, witness: {<<: *profiler, of: GCBulkMovedObjectRanges, items: Values, facts: Moved, by: OldRangeBase}}
  - {name: survived, witness: {<<: *profiler, of: GCBulkSurvivingObjectRanges, items: Values, facts: Survived, by: RangeBase}}
  - {name: handles, witness: {<<: *profiler, of: SetGCHandle, where: {Kind: Pinned}, facts: Handle, by: [HandleID, ObjectID]}}

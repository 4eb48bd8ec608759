title: A GC reports its generations' address ranges, and which objects it moved or left in place
rules: [GC-8]
requires: [events.gc.detail]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000", DOTNET_GCLOHThreshold: "14C08"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc+gcheapsurvivalandmovement:4"]}
steps:
  - code: {file: heap.cs, method: KeepLargeAndPinned, args: [1, 0]}
  # Keeps that many arrays of that length, with a dead one before each.
  - code: {file: heap.cs, method: Fragment, args: [300, 100]}
  - {code: {file: heap.cs, method: Collect, args: [2, true]}, as: compact}
expect:
  - order:
      during: compact
      mode: phases
      events: [GCStart, {of: [GCGenerationRange, GCBulkMovedObjectRanges, GCBulkSurvivingObjectRanges]}, GCEnd]
  - name: generations
    count: {of: GCGenerationRange, during: compact, where: {Generation: {max: 4}, RangeStart: {not: 0}}, distinct: Generation, equals: 5}
  # Each of the 300 kept arrays has a dead one before it, so it is a range of its own.
  - name: moved
    when: [events.gc.movement]
    count: {of: GCBulkMovedObjectRanges, during: compact, sum: Count, min: 300, max: 20000}
  # Large objects stay where they are.
  - name: left
    when: [events.gc.movement]
    count: {of: GCBulkSurvivingObjectRanges, during: compact, where: {Values.0.RangeBase: {not: 0}, Values.0.RangeLength: {min: 12}}, min: 1}

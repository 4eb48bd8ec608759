title: GCHeapStats agrees with GC.GetGCMemoryInfo
rules: [GC-4]
requires: [events.gc.detail]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000", DOTNET_GCLOHThreshold: "14C08"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # 2 MB on the large object heap (generation 3), and 1 MB on the pinned object heap (generation 4).
  - code: {file: heap.cs, method: KeepLargeAndPinned, args: [2, 1]}
  - {code: {file: heap-statistics.cs, method: CollectAndMeasure}, as: seen}
expect:
  - name: number
    values: {of: [GCStart, GCEnd], during: seen, field: Count, are: ["${seen.index}", "${seen.index}"]}
  - name: sizes
    fields:
      of: GCHeapStats
      during: seen
      are:
        GenerationSize2: "${seen.gen2}"
        GenerationSize3: "${seen.large}"
        GenerationSize4: "${seen.pinned}"
        PinnedObjectCount: "${seen.pins}"
        FinalizationPromotedCount: "${seen.finalizable}"
  - name: survivors
    fields:
      of: GCHeapStats
      during: seen
      are: {TotalPromotedSize3: {min: 2097152, max: "${seen.large}"}}
  - name: pinned-survivors
    values: {of: GCHeapStats, during: seen, field: TotalPromotedSize4, are: [{min: 1048576, max: "${seen.pinned}"}]}
  - name: history
    fields:
      of: GCGlobalHeapHistory
      during: seen
      are: {CondemnedGeneration: 2, Reason: Induced, PauseMode: "${seen.latency}"}
  - name: generations
    fields: {of: GCPerHeapHistory, during: seen, are: {Count: 5, Values: {length: 5}}}
  - name: order
    order: {during: seen, mode: phases, events: [GCStart, GCGlobalHeapHistory, GCPerHeapHistory, GCEnd, GCHeapStats]}

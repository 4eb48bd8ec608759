title: Under Server GC each heap writes GCPerHeapHistory, and its thread writes GCJoin events
rules: [GC-6]
requires: [events.gc.server]
env: {DOTNET_gcServer: "1", DOTNET_GCHeapCount: "2", DOTNET_PROCESSOR_COUNT: "2", DOTNET_GCNoAffinitize: "1", DOTNET_GCDynamicAdaptationMode: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  - {gc: {}, as: full}
expect:
  - name: heaps
    values: {of: GCGlobalHeapHistory, during: full, field: NumHeaps, are: [2]}
  - name: histories
    values: {of: GCPerHeapHistory, during: full, field: HeapIndex, are: [0, 1]}
  - name: marks
    count: {of: GCMarkWithType, during: full, where: {HeapNum: [0, 1]}, distinct: HeapNum, equals: 2}
  - name: joins
    count: {of: GCJoin, during: full, where: {Heap: [0, 1]}, distinct: $thread, equals: 2}
  # A thread that is not the last to arrive waits: JoinType 1. JoinTime is 0 at the start and 1 at the end.
  # The session may stop before the last wait's end is written.
  - name: waits
    appears:
      during: trace
      of: GCJoin
      where: {JoinType: 1, JoinTime: 1}
      field: [$thread, JoinID]
      in: {of: GCJoin, where: {JoinType: 1, JoinTime: 0}}
      earlier: true

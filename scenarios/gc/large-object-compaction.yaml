title: GCLOHCompact is written when the large object heap is compacted, and only then
rules: [GC-9]
requires: [events.gc.detail]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # Keeps that many arrays of that length, with a dead one before each.
  - code: {file: heap.cs, method: Fragment, args: [5, 100000]}
  - {gc: {}, as: plain}
  - {code: {file: heap.cs, method: CompactLargeObjects}, as: compact}
expect:
  - absent: {of: GCLOHCompact, during: plain}
  - values: {of: GCLOHCompact, during: compact, field: Count, are: [{min: 1}]}

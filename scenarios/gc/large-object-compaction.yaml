title: Compacting the large objects is reported, and only when it happens
rules: [GC-9]
requires: [events.gc.detail]
env: {DOTNET_GCLOHThreshold: "14C08"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  - code: {file: heap.cs, method: Fragment, args: [5, 100000]}
  - {gc: {}, as: plain}
  - {code: {file: heap.cs, method: CompactLargeObjects}, as: compact}
expect:
  - absent: {of: GCLOHCompact, during: plain}
  - values: {of: GCLOHCompact, during: compact, field: Count, are: [{min: 1}]}

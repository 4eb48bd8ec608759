format: 2
title: The GCs that begin and overrun a no-GC region have sound statistics
rules: [LIFECYCLE-9]
requires: [libraries, threads, events.gc.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # Calls GC.TryStartNoGCRegion, and then allocates more than it asked for.
  - code: {file: ../lifecycle/process.cs, method: Strain.NoGCRegion}
expect:
  - count: {of: GCHeapStats, same-as: GCEnd}

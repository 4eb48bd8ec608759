title: Each collection has a start and an end, numbered from 1, inside its suspension
rules: [RUNTIME-1]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - gc: {count: 50}
    reply: {collections: 50}
expect:
  - pairs: {start: GCStart, stop: GCEnd, by: Count, same: [Depth], count: 50, depth: 1}
  - increasing: {of: GCStart, field: Count, from: 1, by: 1}
  - fields: {of: GCStart, are: {Depth: 2, Reason: Induced, Type: NonConcurrentGC}}
  - order:
      mode: cycle
      events: [GCSuspendEEEnd, GCTriggered, GCStart, GCEnd, GCHeapStats, GCRestartEEBegin]

title: Each collection has a start and an end, numbered in turn, inside its suspension
subjects: [gc]
rules: [RUNTIME-1]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  # After this one, the agent's own allocations cause no collection for a while.
  - gc
  - gc: {count: 50}
    as: fifty
    reply: {collections: 50}
expect:
  # A server collector may start a collection on one of its threads, and end it on another.
  - pairs: {start: GCStart, stop: GCEnd, during: fifty, by: Count, same: [Depth], nested: false, count: 50}
  - increasing: {of: GCStart, field: Count, by: 1}
  - fields: {of: GCStart, during: fifty, are: {Depth: 2, Reason: Induced, Type: NonConcurrentGC}}
  - name: in-turn
    order:
      mode: cycle
      during: fifty
      events: [GCTriggered, GCStart, GCEnd, GCHeapStats]
  - name: suspended
    order:
      mode: cycle
      during: fifty
      events: [{of: GCSuspendEEBegin, where: {Reason: SuspendForGC}}, GCStart, GCEnd]
  # The thread that asks does it all.
  - unless: [gc.server]
    order:
      mode: cycle
      during: fifty
      thread: agent
      events: [GCSuspendEEEnd, GCTriggered, GCStart, GCEnd, GCHeapStats, GCRestartEEBegin]

title: Each GC writes GCStart and GCEnd with consecutive numbers, while the runtime is suspended
subjects: [gc]
rules: [RUNTIME-1]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  # After this GC, the agent's own allocations trigger none for a while.
  - gc
  - gc: {count: 50}
    as: fifty
    reply: {collections: 50}
expect:
  # Server GC may start a GC on one of its threads, and end it on another.
  - pairs: {start: GCStart, stop: GCEnd, during: fifty, by: Count, nested: false, count: 50}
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
  # With Workstation GC, the thread that calls GC.Collect writes every event.
  - unless: [gc.server]
    order:
      mode: cycle
      during: fifty
      thread: agent
      events: [GCSuspendEEEnd, GCTriggered, GCStart, GCEnd, GCHeapStats, GCRestartEEBegin]

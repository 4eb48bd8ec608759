title: Collections from several threads each suspend once, in order within each thread
rules: [SUSPEND-10]
requires: [events.suspension]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - gc: {count: 10, threads: 4}
    as: all
expect:
  - order: {mode: cycle, per: thread, events: [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]}
  # A runtime may serve two threads with one collection.
  - count: {of: GCSuspendEEBegin, equals: "${all.collections}"}
  - fields: {of: GCSuspendEEBegin, are: {Reason: SuspendForGC}}
  - increasing: {of: GCSuspendEEBegin, field: Count, from: 0, by: 1}
  - name: one-at-a-time
    order: {mode: cycle, events: [GCSuspendEEEnd, GCRestartEEBegin]}

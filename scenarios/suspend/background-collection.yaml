title: A background collection suspends a second time, from its own thread, with Reason 6
rules: [SUSPEND-11]
requires: [events.suspension]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  # The collector works in the background only once the oldest generation holds a few megabytes.
  - retain: {count: 300000}
  - gc: {count: 2}
  # The first one starts the collector's thread, and blocks if that thread is not yet running.
  - gc: {mode: background}
    as: warming-up
    repeat: 2000
    until: {of: GCSuspendEEBegin, thread: other, count: 1}
  - gc: {mode: background}
    as: background
expect:
  - values: {of: GCSuspendEEBegin, during: background, field: Reason, are: [SuspendForGC, SuspendForGCPrep]}
  - name: counts
    increasing: {of: GCSuspendEEBegin, during: background, field: Count, by: 1}
  - name: own-thread
    count: {of: GCSuspendEEBegin, during: background, thread: other, where: {Reason: SuspendForGCPrep}, equals: 1}
  - fields: {of: GCStart, during: background, are: {Type: BackgroundGC, Depth: 2}}

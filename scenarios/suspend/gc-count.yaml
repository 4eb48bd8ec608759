title: Each induced collection suspends the runtime once and counts up
rules: [SUSPEND-1, SUSPEND-2]
requires: [events.suspension]
session:
  via: [ipc, startup, suspended]
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - gc: {count: 3}
expect:
  - count: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, equals: 3}
  - increasing: {of: GCSuspendEEBegin, field: Count, from: 0, by: 1}
  - order:
      events: &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
      mode: cycle
      per: thread
  - pairs: {start: GCSuspendEEBegin, stop: GCRestartEEEnd, count: 3, depth: 1, label: Reason}
  - golden: {name: suspend/gc-count, of: *suspension}

title: Threads that spin or sleep are suspended without events of their own
rules: [SUSPEND-10]
requires: [events.suspension]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - spawn: {work: burn, threads: 1}
  - spawn: {work: sleep, threads: 2}
  - gc: {count: 3}
  - join
anchors:
  - &quartet [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
expect:
  - order: {mode: cycle, events: *quartet}
  - count: {of: *quartet, thread: agent, equals: 12}
  - absent: {of: *quartet, thread: other}

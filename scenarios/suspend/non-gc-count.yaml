title: Unloading a load context suspends with Reason 2 and no count
rules: [SUSPEND-2, SUSPEND-3, SUSPEND-4]
requires: [events.suspension.all]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - gc: {count: 1}
  - unload
  - gc: {count: 1}
expect:
  - count: {of: GCSuspendEEBegin, where: {Reason: SuspendForAppDomainShutdown}, equals: 1}
  - fields: {of: GCSuspendEEBegin, where: {Reason: {not: SuspendForGC}}, are: {Count: 0xFFFFFFFF}}
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, from: 0, by: 1}
  - order:
      events: &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
      mode: cycle
      per: thread
  - pairs: {start: GCSuspendEEBegin, stop: GCRestartEEEnd, depth: 1, label: Reason}
  - golden: {name: suspend/non-gc-count, of: *suspension}

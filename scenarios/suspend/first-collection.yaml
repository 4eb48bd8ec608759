title: The first GC of a process is number 1, and its suspension has Count 0
subjects: [gc]
rules: [SUSPEND-1, RUNTIME-1]
requires: [events.suspension, events.gc]
session:
  # Only a session that was there from the start is sure to see the first.
  via: [startup, suspended]
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {count: 2}
expect:
  - name: suspensions
    increasing: {of: GCSuspendEEBegin, during: trace, where: {Reason: SuspendForGC}, field: Count, from: 0, by: 1}
  - name: collections
    increasing: {of: GCStart, during: trace, field: Count, from: 1, by: 1}
    rule: RUNTIME-1

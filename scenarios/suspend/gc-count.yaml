title: Each induced GC suspends the runtime once, and GCSuspendEEBegin's Count rises by one
subjects: [gc]
rules: [SUSPEND-1, SUSPEND-2]
requires: [events.suspension]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  via: [ipc, startup, suspended]
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {count: 3}
expect:
  - count: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, equals: 3}
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1}
  # A marker can fall inside another thread's suspension, so these look at the whole trace.
  - order:
      events: &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
      mode: cycle
      per: thread
      during: trace
    rule: SUSPEND-2
  - pairs: {start: GCSuspendEEBegin, stop: GCRestartEEEnd, during: trace, count: {min: 3}, depth: 1, label: Reason}
    rule: SUSPEND-2
  - golden: {name: suspend/gc-count, of: *suspension, thread: agent, ignore: [Count]}
    unless: [gc.server]
    rule: SUSPEND-2

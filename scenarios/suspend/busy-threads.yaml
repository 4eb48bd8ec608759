title: Threads that spin or sleep during a GC write no suspension events of their own
subjects: [gc]
rules: [SUSPEND-10]
requires: [events.suspension]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  # `burn` spins in the managed method Workloads.Burn.
  - spawn: {work: burn, threads: 1}
  - spawn: {work: sleep, threads: 2}
  # After this GC, the agent's own allocations trigger none for a while.
  - gc
  - gc: {count: 3}
    as: three
  - join
anchors:
  - &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
expect:
  - order: {mode: cycle, per: thread, during: trace, events: *suspension}
  - name: collections
    count: {of: GCSuspendEEBegin, during: three, where: {Reason: SuspendForGC}, equals: 3}
  - name: one-thread
    count: {of: GCSuspendEEBegin, during: three, where: {Reason: SuspendForGC}, distinct: $thread, equals: 1}
  - count: {of: *suspension, during: three, thread: agent, equals: 12}
    unless: [gc.server]
  - absent: {of: *suspension, during: three, thread: other}
    unless: [gc.server, jit.tiered]

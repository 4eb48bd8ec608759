title: GCs from several threads each suspend once, in order within each thread
subjects: [gc]
rules: [SUSPEND-10]
requires: [events.suspension]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  # After this GC, the agent's own allocations trigger none for a while.
  - gc
  - gc: {count: 10, threads: 4}
    as: all
expect:
  - order: {mode: cycle, per: thread, during: trace, events: [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]}
  # A runtime may serve two threads with one GC.
  - count: {of: GCSuspendEEBegin, during: all, where: {Reason: SuspendForGC}, equals: "${all.collections}"}
  - fields: {of: GCSuspendEEBegin, are: {Reason: SuspendForGC}}
    unless: [gc.server, jit.tiered]
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1}
  - name: one-at-a-time
    order: {mode: cycle, during: trace, events: [GCSuspendEEEnd, GCRestartEEBegin]}

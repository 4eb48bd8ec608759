title: Unloading an AssemblyLoadContext suspends the runtime with the reason SuspendForAppDomainShutdown, and no GC count
rules: [SUSPEND-2, SUSPEND-3, SUSPEND-4]
requires: [events.suspension.all]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {count: 1}
  # Loads EpConform.Dependency into a collectible AssemblyLoadContext, and unloads it.
  - unload
  - gc: {count: 1}
expect:
  - count: {of: GCSuspendEEBegin, where: {Reason: SuspendForAppDomainShutdown}, equals: 1}
  # Count is 0xFFFFFFFF when a suspension is not for a GC.
  - fields: {of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, SuspendForGCPrep]}}, are: {Count: 0xFFFFFFFF}}
    rule: SUSPEND-3
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1}
    rule: SUSPEND-3
  - order:
      events: &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
      mode: cycle
      per: thread
      during: trace
    rule: SUSPEND-2
  - pairs: {start: GCSuspendEEBegin, stop: GCRestartEEEnd, during: trace, depth: 1, label: Reason}
    rule: SUSPEND-2
  # The agent's thread is left out: it runs the GCs, and how many an unload takes is up to the runtime.
  - golden: {name: suspend/non-gc-count, of: *suspension, thread: other}
    unless: [gc.server, jit.tiered]

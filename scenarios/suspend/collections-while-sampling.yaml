title: Suspensions for the sampler and for GCs on several threads never overlap, and only the GCs advance Count
subjects: [gc, sampler]
rules: [SUSPEND-10]
requires: [events.suspension, sampler]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4", Microsoft-DotNETCore-SampleProfiler]
steps:
  - gc: {count: 2, threads: 3}
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 2}
    repeat: 2000
    until: {of: ThreadSample, count: 3, required: true}
  - gc: {count: 2, threads: 3}
expect:
  - order: {mode: cycle, during: trace, events: [GCSuspendEEEnd, GCRestartEEBegin]}
  - name: collections
    count: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, same-as: {of: GCStart}}
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1}
  - name: ticks
    when: [events.suspension.all]
    count: {of: GCSuspendEEBegin, where: {Reason: SuspendOther}, during: trace, min: 1}
  - name: the-rest
    # Count is 0xFFFFFFFF when a suspension is not for a GC.
    absent: {of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, SuspendForGCPrep]}, Count: {not: 0xFFFFFFFF}}}

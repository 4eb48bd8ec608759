title: The sampler's suspensions and those of several collecting threads never overlap or mix up counts
subjects: [gc, sampler]
rules: [SUSPEND-10]
requires: [events.suspension, sampler]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4", Microsoft-DotNETCore-SampleProfiler]
steps:
  - gc: {count: 2, threads: 3}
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
    absent: {of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, SuspendForGCPrep]}, Count: {not: 0xFFFFFFFF}}}

title: The sampler suspends the runtime with the reason SuspendOther, and does not advance the GC count
subjects: [sampler]
rules: [SUSPEND-2, SUSPEND-3, SUSPEND-5]
requires: [sampler, events.suspension.all]
# DATAS and tiered compilation suspend the runtime at any time, so the session could stop in mid-suspension.
# This turns off the first, and delays the second by 17 minutes.
env: {DOTNET_GCDynamicAdaptationMode: "0", DOTNET_TC_CallCountingDelayMs: "FFFFF"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4", Microsoft-DotNETCore-SampleProfiler]
steps:
  - gc: {count: 1}
  - sleep: {ms: 10}
    as: ticking
    repeat: 500
    until: {of: GCSuspendEEBegin, thread: other, count: 12}
  - gc
  - gc: {count: 2}
    as: last
expect:
  - count: {of: GCSuspendEEBegin, during: ticking, where: {Reason: SuspendOther}, min: 10}
  # Count is 0xFFFFFFFF when a suspension is not for a GC.
  - fields: {of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, SuspendForGCPrep]}}, are: {Reason: SuspendOther, Count: 0xFFFFFFFF}}
    rule: SUSPEND-3
  - name: collections
    count: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, same-as: {of: GCStart}}
    rule: SUSPEND-3
  - increasing: {of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1}
    rule: SUSPEND-3
  # A marker can fall inside one of the sampler's suspensions, so these look at the whole trace.
  - order:
      events: &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
      mode: cycle
      per: thread
      during: trace
    rule: SUSPEND-2
  - pairs: {start: GCSuspendEEBegin, stop: GCRestartEEEnd, during: trace, depth: 1, label: Reason}
    rule: SUSPEND-2
  - golden: {name: suspend/sampler-reason, of: *suspension, thread: agent, during: last, ignore: [Count]}
    unless: [gc.server]
    rule: SUSPEND-2

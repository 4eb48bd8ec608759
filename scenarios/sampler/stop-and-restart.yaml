title: The sampler stops with its last session, and starts again with the next
rules: [SAMPLE-5]
requires: [sampler]
sessions:
  watcher: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
  first: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler]}
  second: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  - start: first
  - sleep: {ms: 10}
    repeat: 300
    until: {session: first, of: ThreadSample, count: 1}
  - stop: first
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 30}
    as: between
  - start: second
  - sleep: {ms: 10}
    repeat: 300
    until: {session: second, of: ThreadSample, count: 1}
  - stop: second
expect:
  # A sampler that kept running would show by the suspensions that it causes.
  - absent: {of: GCSuspendEEBegin, where: {Reason: SuspendOther}, during: between}
    when: [events.suspension.all]
    unless: [jit.tiered]
  - count: {of: GCSuspendEEBegin, where: {Reason: SuspendOther}, min: 1}
    when: [events.suspension.all]
  - count: {session: second, of: ThreadSample, min: 1}

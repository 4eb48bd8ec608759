title: A spinning managed thread is sampled as Managed, in the method that spins
subjects: [stacks]
rules: [RATE-5]
requires: [sampler]
timing: true
session:
  providers: [Microsoft-DotNETCore-SampleProfiler]
  rundown: true
anchors:
  - &spinner {of: ThreadSample, thread: other, during: spinning, where: {$frames: {min: 21}}}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  # The spawned thread does nothing but spin from before the first marker to after the second. Its depth
  # tells it from the finalizer thread, which may wake at any time.
  - spawn: {work: burn, depth: 20}
  - sleep: {ms: 20}
    as: spinning
    repeat: 200
    until: {of: ThreadSample, thread: other, count: 200}
  - join
expect:
  # On a busy machine the thread often gets no core between two ticks.
  - name: managed
    share: {<<: *spinner, having: {Type: Managed}, min: 0.15}
  - name: steady
    when: [sampler.steady-type]
    share: {<<: *spinner, having: {Type: Managed}, min: 0.8}
  - name: method
    when: [rundown.methods]
    stack: {<<: *spinner, has: [EpConform.Agent.Workloads.Burn]}

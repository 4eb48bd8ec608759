title: A spinning managed thread is sampled as Managed, in the method that spins
rules: [RATE-5]
requires: [sampler]
timing: true
session:
  providers: [Microsoft-DotNETCore-SampleProfiler]
  rundown: true
steps:
  # The spawned thread does nothing but spin from before the first marker to after the second.
  - spawn: {work: burn}
  - sleep: {ms: 20}
    as: spinning
    repeat: 200
    until: {of: ThreadSample, thread: other, count: 200}
  - join
expect:
  # On a busy machine the thread often gets no core between two ticks.
  - name: managed
    share: {of: ThreadSample, thread: other, during: spinning, having: {Type: Managed}, min: 0.15}
  - name: steady
    when: [sampler.steady-type]
    share: {of: ThreadSample, thread: other, during: spinning, having: {Type: Managed}, min: 0.8}
  - name: method
    when: [rundown.methods]
    stack:
      of: ThreadSample
      thread: other
      during: spinning
      has: [EpConform.Agent.Workloads.Burn]

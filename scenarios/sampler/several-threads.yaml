title: Each of several spinning threads is sampled, in the method that spins
subjects: [stacks]
rules: [SAMPLE-2]
requires: [sampler, rundown.methods]
session: {providers: [Microsoft-DotNETCore-SampleProfiler], rundown: true}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  # A named step writes marker events, so `until` counts no sample from before the last thread began.
  - spawn: {work: burn, threads: 3}
    as: spawning
  - sleep: {ms: 10}
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 20}
  - join
expect:
  - count:
      of: ThreadSample
      where: {$top: {contains: Workloads.Burn}}
      distinct: $thread
      equals: 3

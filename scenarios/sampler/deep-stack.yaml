title: A sampled stack is complete up to 100 frames, and a deeper one keeps at least the innermost 100
subjects: [stacks]
rules: [SAMPLE-4]
requires: [sampler]
sessions:
  main: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler], rundown: true}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  - spawn: {work: burn, depth: "${depth}"}
  - start: main
  - sleep: {ms: 10}
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 10}
  - stop: main
expect:
  - fields: {of: ThreadSample, thread: other, where: {$frames: {min: 60}}, are: {$frames: "${frames}"}}
  - stack:
      of: ThreadSample
      thread: other
      where: {$frames: {min: 60}}
      has: ["*Workloads.Burn*", "*Workloads.Descend*"]
    when: [rundown.methods]
cases:
  # `depth` is the number of recursive calls. The agent adds a few frames of its own.
  whole: {with: {depth: 70, frames: {min: 71, max: 85}}}
  cut: {with: {depth: 500, frames: {min: 100}}}

title: Threads that are blocked are sampled too, as External
rules: [SAMPLE-2, SAMPLE-3]
requires: [sampler]
sessions:
  main: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler], rundown: true}
steps:
  - spawn: {work: sleep, threads: 2, depth: 60}
  - start: main
  - sleep: {ms: 10}
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 20}
  - stop: main
expect:
  # The depth tells these threads from the runtime's own, with or without method names.
  - count: {of: ThreadSample, thread: other, where: {$frames: {min: 61}}, distinct: $thread, equals: 2}
  - share: {of: ThreadSample, thread: other, where: {$frames: {min: 61}}, having: {Type: External}, min: 0.9}
    rule: SAMPLE-3
  - stack:
      of: ThreadSample
      thread: other
      where: {$frames: {min: 61}}
      has: ["*Workloads.Sleep*", "*Workloads.Descend*"]
    when: [rundown.methods]

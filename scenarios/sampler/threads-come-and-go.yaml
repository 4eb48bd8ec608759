title: Sampling continues while threads start, run GCs and exit
rules: [SAMPLE-2]
requires: [sampler]
session: {providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  - gc: {count: 2, generation: 0, threads: 4}
    repeat: 5
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 2, threads: 4}
    repeat: 5
  - sleep: {ms: 10}
    as: after
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 5}
expect:
  - count: {of: ThreadSample, thread: agent, during: after, min: 5}
  - fields: {of: ThreadSample, are: {Type: [External, Managed]}}

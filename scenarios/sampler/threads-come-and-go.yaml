title: Sampling goes on while threads start, collect and end
rules: [SAMPLE-2]
requires: [sampler]
session: {providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  - gc: {count: 2, generation: 0, threads: 4}
    repeat: 5
  - burn: {ms: 2, threads: 4}
    repeat: 5
  - sleep: {ms: 10}
    as: after
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 5}
expect:
  - count: {of: ThreadSample, thread: agent, during: after, min: 5}
  - fields: {of: ThreadSample, are: {Type: [External, Managed]}}

title: The Mono profiler that enabled sampling can set its frequency in hertz while the sampler runs
rules: [SAMPLE-6, SAMPLE-7]
requires: [sampler, sampler.hertz-control]
session: {providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  # The sampling-* steps call mono_profiler_enable_sampling, and set and get the sample mode. `real` is wall-clock time.
  - sampling-enable
  - sampling-set: {mode: real, hertz: 1}
    reply: {owner: true}
  - sampling-set: {mode: real, hertz: 200}
    reply: {owner: true}
  - sampling-get: {}
    reply: {owner: true, mode: real, hertz: 200}
  - sleep: {ms: 50}
    as: sampled
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 40}
expect:
  - interval: {of: ThreadSample, thread: agent, during: sampled, ms: 5, header: false}
    rule: SAMPLE-7

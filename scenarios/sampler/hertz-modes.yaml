title: Mono's sampling mode None takes no samples, and mode Process takes them only while the process uses CPU
rules: [SAMPLE-7]
requires: [sampler, sampler.hertz-control]
sessions:
  main: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  # Calls mono_profiler_enable_sampling, after which the mode is None.
  - sampling-enable
  - start: main
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 30}
    as: none
  - sampling-set: {mode: process, hertz: 20}
  # Real time would give 6 samples here. An idle process may just complete one interval.
  - sleep: {ms: 300}
    as: idle
  - burn: {ms: 20}
    as: busy
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 2}
  - stop: main
expect:
  - absent: {of: ThreadSample, during: none}
  - count: {of: ThreadSample, thread: agent, during: idle, min: 0, max: 2}
  - count: {of: ThreadSample, thread: agent, during: busy, min: 2}

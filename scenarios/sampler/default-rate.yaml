title: The sample profiler takes a sample every millisecond by default
subjects: [config]
rules: [RATE-1]
requires: [sampler]
session:
  via: [ipc, startup, suspended]
  providers: [Microsoft-DotNETCore-SampleProfiler]
steps:
  # A blocked thread is sampled like any other, and needs no core to reach a safepoint.
  - sleep: {ms: 20}
    repeat: 100
    until: {of: ThreadSample, thread: agent, count: 40}
expect:
  - interval: {of: ThreadSample, thread: agent, ms: 1}

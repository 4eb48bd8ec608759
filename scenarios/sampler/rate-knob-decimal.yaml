title: EventPipeThreadSamplingRate=50 gives a sample every 50 ms
subjects: [config]
rules: [RATE-2, RATE-3]
requires: [sampler]
env: {DOTNET_EventPipeThreadSamplingRate: "50"}
session:
  via: ipc
  providers: [Microsoft-DotNETCore-SampleProfiler]
steps:
  # A blocked thread is sampled like any other, and needs no core to reach a safepoint.
  - sleep: {ms: 20}
    repeat: 150
    until: {of: ThreadSample, thread: agent, count: 8}
expect:
  - interval: {of: ThreadSample, thread: agent, ms: 50}

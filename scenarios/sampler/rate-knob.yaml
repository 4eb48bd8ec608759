title: EventPipeThreadSamplingRate=8 gives a sample every 8 ms
subjects: [config]
rules: [RATE-2]
requires: [sampler]
env: {DOTNET_EventPipeThreadSamplingRate: "8"}
session:
  via: ipc
  providers: [Microsoft-DotNETCore-SampleProfiler]
steps:
  # A blocked thread is sampled like any other, and needs no core to reach a safepoint.
  - sleep: {ms: 20}
    repeat: 100
    until: {of: ThreadSample, thread: agent, count: 20}
expect:
  - interval: {of: ThreadSample, thread: agent, ms: 8}

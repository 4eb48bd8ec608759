title: With EventPipeThreadSamplingRate=1000, samples are at least a second apart
subjects: [config]
rules: [RATE-4]
requires: [sampler]
# A second in decimal, and four in hexadecimal.
env: {DOTNET_EventPipeThreadSamplingRate: "1000"}
session:
  providers: [Microsoft-DotNETCore-SampleProfiler]
  # A sampler that spins keeps managed code from running for seconds, so the agent is left alone.
  markers: false
steps:
  # The first sample is taken as the session starts.
  - wait: 10
    repeat: 1000
    until: {of: ThreadSample, thread: agent, count: 1}
  - wait: 100
expect:
  - interval: {of: ThreadSample, thread: agent, at-least-ms: 1000}
  - count: {of: ThreadSample, thread: agent, min: 1, max: 5}

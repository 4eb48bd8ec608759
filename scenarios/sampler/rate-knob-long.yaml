title: A sampling interval of a second or more gives few samples
rules: [RATE-4]
requires: [sampler]
# A second in decimal, and four in hexadecimal.
env: {DOTNET_EventPipeThreadSamplingRate: "1000"}
session:
  providers: [Microsoft-DotNETCore-SampleProfiler]
steps:
  - sleep: {ms: 100}
expect:
  # The first sample is taken as the session starts, before any marker.
  - interval: {of: ThreadSample, thread: agent, during: trace, at-least-ms: 1000}
  - count: {of: ThreadSample, thread: agent, during: trace, min: 1, max: 5}

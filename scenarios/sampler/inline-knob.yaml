title: A single-threaded runtime reads EventPipeThreadSamplingRate as decimal, and the trace header gives the interval
subjects: [config]
rules: [INLINE-1]
requires: [sampler.inline]
session: {providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  - emit
expect:
  - trace: {sampling-interval-ns: "${ns}"}
cases:
  unset: {with: {ns: 5000000}}
  decimal: {env: {DOTNET_EventPipeThreadSamplingRate: "50"}, with: {ns: 50000000}}
  hex-is-junk: {env: {DOTNET_EventPipeThreadSamplingRate: "0x14"}, with: {ns: 5000000}}

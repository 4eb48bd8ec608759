title: A single-threaded runtime samples at about the requested rate
rules: [INLINE-1, INLINE-2]
requires: [sampler.inline]
timing: true
env: {DOTNET_EventPipeThreadSamplingRate: "40"}
session: {providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  # The sampler counts loop iterations, and must first learn how many make an interval.
  - burn: {ms: 200}
  - {burn: {ms: 2000}, as: steady}
expect:
  # The mean is 50. Single gaps vary too much for an interval check. The default rate would give 400.
  - count: {of: ThreadSample, during: steady, min: 17, max: 100}
    rule: INLINE-2

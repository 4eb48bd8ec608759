title: An idle single-threaded runtime writes one empty sample as the session starts, and no more
rules: [INLINE-3]
requires: [sampler.inline]
session: {providers: [Microsoft-DotNETCore-SampleProfiler], markers: false}
steps:
  - wait: 200
expect:
  - values: {of: ThreadSample, field: Type, are: [External]}
  - fields: {of: ThreadSample, are: {$id: 0, $version: 0, $size: 4, $frames: 0}}

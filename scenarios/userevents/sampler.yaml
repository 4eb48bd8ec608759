format: 2
title: The sampler runs for a user_events session
subjects: [sampler]
rules: [USEREVENTS-2]
requires: [sampler]
session: {via: user-events, providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  - {burn: {ms: 10}, repeat: 1000, until: {of: ThreadSample, count: 3}}
expect:
  - count: {of: ThreadSample, where: {Type: [Managed, External]}, min: 3}

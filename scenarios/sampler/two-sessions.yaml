title: Two sessions share one sampler, which runs until the last of them stops
rules: [SAMPLE-5]
requires: [sampler]
sessions:
  first: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler]}
  second: {via: step, providers: [Microsoft-DotNETCore-SampleProfiler]}
steps:
  - start: first
  - start: second
  - sleep: {ms: 10}
    repeat: 300
    until: {session: first, of: ThreadSample, count: 5}
  - stop: first
  - sleep: {ms: 10}
    as: alone
    repeat: 300
    until: {session: second, of: ThreadSample, count: 5}
  - stop: second
expect:
  - count: {session: first, of: ThreadSample, min: 5}
  - count: {session: second, of: ThreadSample, during: alone, min: 5}
  # $capture-thread is the thread that wrote the event, not the one that was sampled.
  - count: {session: second, of: ThreadSample, distinct: $capture-thread, equals: 1}

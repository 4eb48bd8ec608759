title: ThreadSample is event 0, has one 32-bit Type field, and is written by the sampler's thread on behalf of another
rules: [SAMPLE-1]
requires: [sampler]
session:
  via: [ipc, suspended]
  providers: [Microsoft-DotNETCore-SampleProfiler]
steps:
  - sleep: {ms: 10}
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 5}
expect:
  - fields:
      of: ThreadSample
      are: {$id: 0, $version: 0, $level: 4, $keywords: 0, $size: 4, Type: [External, Managed]}
  # $capture-thread is the thread that wrote the event, not the one that was sampled.
  - fields: {of: ThreadSample, thread: agent, are: {$capture-thread: {not: "${thread}"}}}
  - count: {of: ThreadSample, distinct: $capture-thread, equals: 1}
  - increasing: {of: ThreadSample, field: $sequence, by: 1}

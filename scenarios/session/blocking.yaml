title: With blocking buffers, writers wait for a client that does not read, and nothing is lost
subjects: [buffers]
rules: [BLOCK-1]
requires: [ipc.collect-tracing-6]
session: {providers: [EpConform-Agent], buffer-mb: 1, blocking: true, markers: false}
steps:
  # In this order, or one writer could fill the buffers before the other has begun.
  - spawn: {work: emit, threads: 2}
  # The client stops reading this session's stream.
  - stall: main
  - wait: 150
  # The port must answer while the writers wait.
  - ipc: ProcessInfo
  - drain: main
  - {join: {}, as: joined}
  # .NET 11 drops its own closing event if the buffers are full at the stop.
  - {wait: 5, repeat: 2000, until: {of: EpConform-Agent/Tick, count: "${joined.events}"}}
expect:
  - count: {of: EpConform-Agent/Tick, equals: "${joined.events}"}

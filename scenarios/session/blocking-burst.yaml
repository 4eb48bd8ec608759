title: With blocking buffers, a burst larger than the buffer size arrives whole, from more threads than there are buffers
subjects: [buffers]
rules: [BLOCK-1]
requires: [ipc.collect-tracing-6, knobs.buffering-mode]
session: {via: [ipc, startup], providers: [EpConform-Agent], buffer-mb: 1, blocking: true}
steps:
  - emit: {count: 3000, threads: 16}
  - {wait: 5, repeat: 2000, until: {of: EpConform-Agent/Tick, count: 48000}}
expect:
  - count: {of: EpConform-Agent/Tick, per: thread, equals: 3000}
  - {name: all, count: {of: EpConform-Agent/Tick, equals: 48000}}

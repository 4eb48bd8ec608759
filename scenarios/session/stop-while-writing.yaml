title: A session that starts and stops while threads write gets consecutive events from each thread
rules: [SESSION-9]
session: {via: step, providers: [EpConform-Agent], buffer-mb: 512}
steps:
  - spawn: {work: emit, threads: 2}
  - start: main
  - sleep: {ms: 1}
    repeat: 5000
    until: {of: EpConform-Agent/Tick, count: 1, required: true}
  - stop: main
  - join
expect:
  - increasing: {of: EpConform-Agent/Tick, field: index, by: 1, per: thread}

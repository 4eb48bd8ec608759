title: With room in the buffers, 100,000 events all arrive, in each thread's order
subjects: [buffers]
rules: [SESSION-11]
session:
  providers: [EpConform-Agent]
  buffer-mb: 256
steps:
  - {emit: {count: 25000, threads: 4}, when: [threads]}
  - {emit: {count: 100000}, unless: [threads]}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 100000}
  - count: {of: EpConform-Agent/Tick, distinct: $thread, equals: 4}
    when: [threads]
  - increasing: {of: EpConform-Agent/Tick, field: index, from: 0, by: 1, per: thread}

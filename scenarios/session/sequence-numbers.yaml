title: Each thread's sequence numbers in a session start at 1, and an event that is filtered out uses none
rules: [SESSION-12]
sessions:
  errors: {providers: ["EpConform-Agent:0x0:2"]}
  all: {providers: [EpConform-Agent]}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - {emit: {event: all, count: 2, threads: 2}, when: [threads]}
  - {emit: {event: all, count: 2}, unless: [threads]}
expect:
  - count: {session: errors, of: EpConform-Agent/*, per: thread, equals: 6}
  - increasing: {session: errors, of: EpConform-Agent/*, field: $sequence, from: 1, by: 1, per: thread}
    when: [threads]
  - count: {session: all, of: EpConform-Agent/*, per: thread, equals: 20}
  - increasing: {session: all, of: EpConform-Agent/*, field: $sequence, from: 1, by: 1, per: thread}
    when: [threads]
  # The harness's marker event before the steps came from the same thread, and took number 1.
  - increasing: {session: errors, of: EpConform-Agent/*, field: $sequence, from: 2, by: 1}
    unless: [threads]

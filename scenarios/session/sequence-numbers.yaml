title: Each thread numbers a session's events from 1, and filtered events use no number
rules: [SESSION-12]
sessions:
  errors: {providers: ["EpConform-Agent:0x0:2"]}
  all: {providers: [EpConform-Agent]}
steps:
  - {emit: {event: all, count: 2, threads: 2}, when: [threads]}
  - {emit: {event: all, count: 2}, unless: [threads]}
expect:
  - count: {session: errors, of: EpConform-Agent/*, per: thread, equals: 6}
  - increasing: {session: errors, of: EpConform-Agent/*, field: $sequence, from: 1, by: 1, per: thread}
    when: [threads]
  - count: {session: all, of: EpConform-Agent/*, per: thread, equals: 20}
  - increasing: {session: all, of: EpConform-Agent/*, field: $sequence, from: 1, by: 1, per: thread}
    when: [threads]
  # The marker before the steps came from the same thread.
  - increasing: {session: errors, of: EpConform-Agent/*, field: $sequence, from: 2, by: 1}
    unless: [threads]

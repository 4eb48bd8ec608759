title: Sessions with rundown that stop in any order each get the events written while they were open, and leave the provider disabled
subjects: [rundown]
rules: [SESSION-6]
sessions:
  outer: &session {via: step, providers: [EpConform-Agent], rundown: true}
  middle: *session
  inner: *session
steps:
  - start: outer
  - emit: {event: Critical, count: 1, threads: 2}
  - start: middle
  - start: inner
  - emit: {event: Critical, count: 10, threads: 2}
  - stop: outer
  - emit: {event: Critical, count: 100, threads: 2}
  - stop: inner
  - emit: {event: Critical, count: 1000, threads: 2}
  - stop: middle
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - {callbacks: {}, reply: {enabled: false, level: 0, keywords: "0x0"}}
# Each `emit` writes its count from each of two threads.
expect:
  - count: {session: outer, of: EpConform-Agent/Critical, equals: 22}
  - count: {session: middle, of: EpConform-Agent/Critical, equals: 2220}
  - count: {session: inner, of: EpConform-Agent/Critical, equals: 220}

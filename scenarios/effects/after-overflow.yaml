title: A thread whose events were all dropped by one session still writes to the next session
subjects: [buffers, session]
rules: [EFFECT-5]
sessions:
  full: {providers: [EpConform-Agent], buffer-mb: 1, markers: false, tolerate: [loss]}
  next: {via: step, providers: [EpConform-Agent]}
steps:
  # The client stops reading this session's stream.
  - stall: full
  - emit: {count: 50000, threads: 2}
  - emit: {count: 10}
  - stop: full
  - start: next
  - emit: {count: 10}
  - stop: next
expect:
  - count: {session: next, of: EpConform-Agent/Tick, equals: 10}

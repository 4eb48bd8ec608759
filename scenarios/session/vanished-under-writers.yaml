title: The process survives a client that disconnects while many threads write to its session
rules: [SESSION-15]
sessions:
  first: &session {via: step, providers: [EpConform-Agent], buffer-mb: 1, markers: false}
  second: *session
  third: *session
  fourth: *session
# Each disconnect is a chance to catch a thread in the middle of a write.
steps:
  - spawn: {work: emit, threads: 4}
  - start: first
  # The client disconnects without sending StopTracing.
  - abandon: first
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - &ended {callbacks: {}, eventually: 60000, reply: {enabled: false}}
  - start: second
  - abandon: second
  - *ended
  - start: third
  - abandon: third
  - *ended
  - start: fourth
  - abandon: fourth
  - *ended
  - join

title: An EventSource gets a command when each session starts and stops, and stays enabled until the last one stops
subjects: [eventsource]
rules: [SESSION-6]
sessions:
  outer: &session {via: [step, user-events], providers: [EpConform-Agent]}
  middle: *session
  inner: *session
  unrelated: {via: [step, user-events], providers: [Nobody]}
steps:
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - {callbacks: {}, as: before, reply: {enables: 0, disables: 0, enabled: false}}
  - start: outer
  - start: middle
  - start: unrelated
  - start: inner
  - {callbacks: {}, as: all-open, reply: {enables: 3, disables: 0, enabled: true}}
  - stop: inner
  - stop: unrelated
  - stop: middle
  - {callbacks: {}, as: one-open, reply: {enables: 3, disables: 2, enabled: true}}
  - stop: outer
  - {callbacks: {}, as: after, reply: {enables: 3, disables: 3, enabled: false}}

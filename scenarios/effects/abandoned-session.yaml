title: A session ends and its provider is disabled when the client disconnects
subjects: [session]
rules: [EFFECT-5, EFFECT-6]
session: {providers: [EpConform-Agent], markers: false}
cases:
  writing:
    steps:
      # The client disconnects without sending StopTracing.
      - abandon: main
      - spawn: {work: emit}
      # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
      - {callbacks: {}, eventually: 10000, reply: {enabled: false}}
      - join
  idle:
    steps:
      - emit: {count: 1}
      - {wait: 5, repeat: 2000, until: {of: EpConform-Agent/Tick, count: 1, required: true}}
      - abandon: main
      - {callbacks: {}, eventually: 1000, reply: {enabled: false}, rule: EFFECT-6}

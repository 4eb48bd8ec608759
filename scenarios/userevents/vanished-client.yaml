format: 2
title: A user_events session ends when its client disconnects, even if no event is written
subjects: [session]
rules: [USEREVENTS-12, USEREVENTS-9]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: step, output: user-events, vanishes: "${early}", markers: false, providers: [EpConform-UserEvents, EpConform-Agent]}
anchors:
  - &closed {wait: 10, repeat: 1000, until: {of: EpConform-UserEvents/Close, count: 1, required: true}}
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - &disabled {callbacks: {}, eventually: 10000, reply: {enabled: false}}
steps:
  - start: main
expect:
  - {name: unregistered, rule: USEREVENTS-9, count: {of: EpConform-UserEvents/Unregister, where: {Error: 0}, same-as: {of: EpConform-UserEvents/Register, where: {Error: 0}}}}
cases:
  # The client disconnects without sending StopTracing.
  after-the-reply: {with: {early: false}, steps: [{abandon: main}, *closed, *disabled]}
  # With `vanishes`, it disconnects right after sending its request.
  before-the-reply: {with: {early: true}, steps: [*closed, *disabled]}

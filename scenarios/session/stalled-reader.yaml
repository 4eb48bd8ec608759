title: While one client does not read, other sessions start, deliver and stop
subjects: [buffers]
rules: [SESSION-15]
sessions:
  stalled: {providers: [EpConform-Payload], markers: false}
  other: {via: step, providers: [EpConform-Agent]}
steps:
  # The client stops reading this session's stream.
  - stall: stalled
  - write: {event: Text, length: 10000, count: 100}
  # The stream must be stuck before the other session starts, and nothing outside shows that it is.
  - wait: 300
  - start: other
  - emit: {count: 3}
  - stop: other
  - drain: stalled
expect:
  - count: {session: other, of: EpConform-Agent/Tick, equals: 3}
  - count: {session: stalled, of: EpConform-Payload/Text, equals: 100}

format: 2
title: If an event's first instance is too large for user_events, the next one has the metadata
subjects: [eventsource]
rules: [USEREVENTS-3, USEREVENTS-7]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Payload]}
steps:
  # 80 kB, and the limit is 64 kB.
  - write: {event: Text, length: 40000}
  - write: {event: Text, length: 1, count: 2}
expect:
  - values: {of: EpConform-UserEvents/Write, field: HasMetadata, are: [true, false]}

format: 2
title: If an event's first instance is too large for user_events, the next one has the metadata
subjects: [eventsource]
rules: [USEREVENTS-3, USEREVENTS-7]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, markers: false, tolerate: [loss], providers: [EpConform-UserEvents, EpConform-Payload]}
steps:
  - write: {event: Text, length: "${length}"}
  - write: {event: Text, length: 1, count: 2}
expect:
  - values: {of: EpConform-UserEvents/Write, where: {Error: 0}, field: HasMetadata, are: [true, false]}
cases:
  # 80 kB, and a rel_loc can describe 64 kB.
  by-the-runtime: {with: {length: 40000}}
  # 10 kB. The write succeeds, but perf takes only 8 kB.
  by-the-kernel: {with: {length: 5000}}

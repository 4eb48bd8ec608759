format: 2
title: If an event's first instance is too large, the next one has the metadata
subjects: [eventsource]
rules: [USEREVENTS-3, USEREVENTS-7]
session: {via: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Payload]}
steps:
  - write: {event: Text, length: 40000}
  - write: {event: Text, length: 1, count: 2}
expect:
  - values: {of: EpConform-UserEvents/Write, field: HasMetadata, are: [true, false]}

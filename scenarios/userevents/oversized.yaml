format: 2
title: A payload that a rel_loc can describe is written; a larger one is dropped, and does no harm
subjects: [eventsource]
rules: [USEREVENTS-7]
session: {via: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Payload]}
# A payload has two bytes for each character, two for the terminator and four for `after`.
steps:
  - write: {event: Text, length: 1900}
  - write: {event: Text, length: 32764}
  - write: {event: Text, length: 32765}
  - write: {event: Text, length: 102400, count: 3}
  - write: {event: Text, length: 1}
expect:
  # A real kernel drops the second, so this looks at the calls.
  - values: {of: EpConform-UserEvents/Write, field: PayloadSize, are: [3806, 65534, 8]}
  - fields: {of: EpConform-Payload/Text, are: {after: 1234567}}

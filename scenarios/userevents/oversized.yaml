format: 2
title: A user_events payload of up to 65,535 bytes is written; a larger one is dropped, and later events still arrive
subjects: [eventsource]
rules: [USEREVENTS-7]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, markers: false, tolerate: [loss], providers: [EpConform-UserEvents, EpConform-Payload]}
# A payload has two bytes for each character, two for the terminator and four for `after`.
steps:
  - write: {event: Text, length: 1900}
  - write: {event: Text, length: 32764}
  - write: {event: Text, length: 32765}
  - write: {event: Text, length: 102400, count: 3}
  - write: {event: Text, length: 1}
expect:
  # The kernel drops the second, which is above its limit of 8 kB, so this looks at the calls.
  - values: {of: EpConform-UserEvents/Write, field: PayloadSize, are: [3806, 65534, 8]}
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - fields: {of: EpConform-Payload/Text, are: {after: 1234567}}

title: A payload of 65536 bytes arrives; a larger one is counted as lost, and does no harm
subjects: [eventsource]
rules: [PAYLOAD-5]
session:
  providers: [EpConform-Payload]
  tolerate: [loss]
# A payload has two bytes for each character, two for the terminator and four for `after`.
steps:
  - write: {event: Text, length: 32765}
  - write: {event: Text, length: 32766}
  - write: {event: Text, length: 102400, count: 10}
  - write: {event: Empty, count: 10}
expect:
  - values: {of: EpConform-Payload/Text, field: $size, are: [65536]}
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - fields: {of: EpConform-Payload/Text, are: {text: {length: 32765}, after: 1234567}}
  - count: {of: EpConform-Payload/Empty, equals: 10}
  - trace: {lost: 11}

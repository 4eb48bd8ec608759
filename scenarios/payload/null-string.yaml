title: A null string arrives as an empty one, and the next field is intact
subjects: [eventsource]
rules: [PAYLOAD-2]
session:
  providers: [EpConform-Payload]
steps:
  - write: {event: Text, "null": true}
  - write: {event: Text, length: 0}
expect:
  - count: {of: EpConform-Payload/Text, equals: 2}
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  # The size is 2 bytes for the string's terminator, and 4 for `after`.
  - fields: {of: EpConform-Payload/Text, are: {text: "", after: 1234567, $size: 6}}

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
  - fields: {of: EpConform-Payload/Text, are: {text: "", after: 1234567, $size: 6}}

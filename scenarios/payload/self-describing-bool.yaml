title: A self-describing boolean has the four bytes that its metadata promises
subjects: [eventsource]
rules: [PAYLOAD-8]
session:
  providers: [EpConform-Described]
steps:
  - write: {event: Bool}
expect:
  - name: size
    values: {of: EpConform-Described/Bool, field: $size, are: [8]}
  - fields: {of: EpConform-Described/Bool, are: {flag: true, after: 1234567}}

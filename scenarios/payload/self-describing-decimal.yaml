title: A self-describing decimal has the sixteen bytes that its metadata declares
subjects: [eventsource]
rules: [PAYLOAD-8]
session:
  providers: [EpConform-Described]
steps:
  - write: {event: Decimal}
expect:
  - name: size
    values: {of: EpConform-Described/Decimal, field: $size, are: [20]}
  - fields: {of: EpConform-Described/Decimal, are: {after: 1234567}}

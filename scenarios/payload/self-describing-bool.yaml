title: A self-describing boolean has the size that its metadata declares
subjects: [eventsource]
rules: [PAYLOAD-8]
session:
  providers: [EpConform-Described]
steps:
  - write: {event: Bool}
expect:
  - name: size
    # Boolean or Boolean8. The next field is in place only if the metadata says which.
    fields: {of: EpConform-Described/Bool, are: {$size: [8, 5], after: 1234567}}
  - name: fields
    fields: {of: EpConform-Described/Bool, are: {flag: true, after: 1234567}}

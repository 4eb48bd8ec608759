title: A self-describing boolean has the size that its metadata declares
subjects: [eventsource]
rules: [PAYLOAD-8]
session:
  providers: [EpConform-Described]
steps:
  - write: {event: Bool}
expect:
  - name: size
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    # A Boolean has 4 bytes and a Boolean8 has 1. The next field is in place only if the metadata says which.
    fields: {of: EpConform-Described/Bool, are: {$size: [8, 5], after: 1234567}}
  - name: fields
    fields: {of: EpConform-Described/Bool, are: {flag: true, after: 1234567}}

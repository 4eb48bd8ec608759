title: A self-describing decimal has the size that its metadata declares
subjects: [eventsource]
rules: [PAYLOAD-8]
session:
  providers: [EpConform-Described]
steps:
  - write: {event: Decimal}
expect:
  - name: size
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    # A Decimal has 16 bytes and a Double has 8. The next field is in place only if the metadata says which.
    fields: {of: EpConform-Described/Decimal, are: {$size: [20, 12], after: 1234567}}
  - name: fields
    fields: {of: EpConform-Described/Decimal, are: {after: 1234567}}

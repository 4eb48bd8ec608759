title: A nested object's fields are written inline, and its metadata lists them under the object's name
subjects: [eventsource]
rules: [PAYLOAD-7]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Nested}
expect:
  # x = 1, label = "p1" in UTF-16, and `after`.
  - name: bytes
    values: {of: EpConform-Described/Nested, field: $payload, are: ["0100000070003100000087d61200"]}
  - name: names
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    fields: {of: EpConform-Described/Nested, are: {point.x: 1, point.label: p1, after: 1234567}}

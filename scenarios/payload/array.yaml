title: An array has a 16-bit count and metadata that gives its item type
subjects: [eventsource]
rules: [PAYLOAD-6]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Array, length: 0}
  - write: {event: Array, length: 3}
    as: short
  - write: {event: Array, length: 300}
    as: long
expect:
  - values: {of: EpConform-Described/Array, field: numbers, are: [{length: 0}, {length: 3}, {length: 300}]}
  - name: after
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    fields: {of: EpConform-Described/Array, are: {after: 1234567}}
  # The count 3, the 32-bit items 0, 1 and 2, and `after`.
  - name: bytes
    fields: {of: EpConform-Described/Array, during: short, are: {$payload: "030000000000010000000200000087d61200"}}
  - name: last-item
    fields: {of: EpConform-Described/Array, during: long, are: {numbers.299: 299}}

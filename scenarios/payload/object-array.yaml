title: An array of objects is described by its metadata
subjects: [eventsource]
rules: [PAYLOAD-7]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Points, length: 2}
expect:
  # The count 2, the points (0, "p0") and (1, "p1"), and `after`.
  - name: bytes
    values:
      of: EpConform-Described/Points
      field: $payload
      are: ["0200000000007000300000000100000070003100000087d61200"]
  - name: names
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    fields: {of: EpConform-Described/Points, are: {points: {length: 2}, points.1.x: 1, points.1.label: p1, after: 1234567}}

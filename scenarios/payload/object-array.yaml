title: An array of objects is described by its metadata
subjects: [eventsource]
rules: [PAYLOAD-7]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Points, length: 2}
expect:
  - name: bytes
    values:
      of: EpConform-Described/Points
      field: $payload
      are: ["0200000000007000300000000100000070003100000087d61200"]
  - name: names
    fields: {of: EpConform-Described/Points, are: {points: {length: 2}, points.1.x: 1, points.1.label: p1, after: 1234567}}

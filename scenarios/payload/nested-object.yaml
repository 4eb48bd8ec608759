title: An object's fields arrive in place, under the object's name
subjects: [eventsource]
rules: [PAYLOAD-7]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Nested}
expect:
  - name: bytes
    values: {of: EpConform-Described/Nested, field: $payload, are: ["0100000070003100000087d61200"]}
  - name: names
    fields: {of: EpConform-Described/Nested, are: {point.x: 1, point.label: p1, after: 1234567}}

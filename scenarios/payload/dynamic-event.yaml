title: An event that is first declared during a session is described before it is used
subjects: [eventsource]
rules: [PAYLOAD-4]
session:
  via: [ipc, user-events]
  providers: [EpConform-Described]
steps:
  - write: {event: Dynamic, text: first}
  - write: {event: Dynamic, text: second}
expect:
  - values: {of: EpConform-Described/Dynamic, field: text, are: [first, second]}
  - fields: {of: EpConform-Described/Dynamic, are: {after: 1234567, $level: 4}}
  - count: {of: EpConform-Described/Dynamic, distinct: $id, equals: 1}

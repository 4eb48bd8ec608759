title: An event that EventSource.Write first uses during a session has its metadata before its first instance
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
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - fields: {of: EpConform-Described/Dynamic, are: {after: 1234567, $level: 4}}
  - count: {of: EpConform-Described/Dynamic, distinct: $id, equals: 1}

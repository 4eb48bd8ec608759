title: Metadata gives each event's id, name, version, level, opcode and fields
subjects: [eventsource]
rules: [PAYLOAD-4]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  - write: {event: Empty}
  - write: {event: Versioned}
expect:
  - order: {events: [EpConform-Payload/Empty, EpConform-Payload/Versioned], mode: exact}
  - name: empty
    fields: {of: EpConform-Payload/Empty, are: {$id: 1, $version: 0, $level: 4, $opcode: 0, $fields: "", $size: 0}}
  # The agent declares it as [Event(7, Version = 3, Opcode = 11)].
  - name: versioned
    fields: {of: EpConform-Payload/Versioned, are: {$id: 7, $version: 3, $level: 4, $opcode: 11, $fields: after}}

title: A manifest-based event's byte array has a 32-bit length, and a null one is empty
subjects: [eventsource]
rules: [PAYLOAD-3]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  - write: {event: Bytes, length: 3}
  - write: {event: Bytes, "null": true}
expect:
  # The length 3 and the bytes 0, 1 and 2; then the length 0.
  - values: {of: EpConform-Payload/Bytes, field: $payload, are: ["03000000000102", "00000000"]}

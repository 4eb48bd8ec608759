title: A declared event's byte array arrives after its length, and a null one is empty
rules: [PAYLOAD-3]
session:
  providers: [EpConform-Payload]
steps:
  - write: {event: Bytes, length: 3}
  - write: {event: Bytes, "null": true}
expect:
  # Today's runtimes write 32 bits, which metadata cannot describe. An array of the format has 16.
  - values: {of: EpConform-Payload/Bytes, field: $payload, are: [["03000000000102", "0300000102"], ["00000000", "0000"]]}

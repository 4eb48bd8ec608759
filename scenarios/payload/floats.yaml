title: Floating-point fields arrive as little-endian IEEE 754
subjects: [eventsource]
rules: [PAYLOAD-1]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  - write: {event: Floats, values: pattern}
  - write: {event: Floats, values: min}
  - write: {event: Floats, values: max}
expect:
  - values:
      of: EpConform-Payload/Floats
      field: $payload
      # A float and a double: 1.5 and -2.25, then each type's MinValue, then its MaxValue.
      are: ["0000c03f00000000000002c0", "ffff7fffffffffffffffefff", "ffff7f7fffffffffffffef7f"]
  - golden: payload/floats

title: Integers of every width arrive little-endian, with their sign
subjects: [eventsource]
rules: [PAYLOAD-1]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  # 0x01, 0x0102, 0x01020304 and 0x0102030405060708, each signed and unsigned.
  - write: {event: Integers, values: pattern}
    as: pattern
  - write: {event: Integers, values: min}
    as: min
  - write: {event: Integers, values: max}
    as: max
expect:
  - count: {of: EpConform-Payload/Integers, equals: 3}
  - name: bytes
    fields:
      of: EpConform-Payload/Integers
      during: pattern
      are: {$payload: "010102010201040302010403020108070605040302010807060504030201"}
  - name: min
    fields:
      of: EpConform-Payload/Integers
      during: min
      are: {int8: -128, uint8: 0, int16: -32768, uint16: 0, int32: -2147483648, uint32: 0,
            int64: -9223372036854775808, uint64: 0}
  - name: max
    fields:
      of: EpConform-Payload/Integers
      during: max
      are: {int8: 127, uint8: 255, int16: 32767, uint16: 65535, int32: 2147483647, uint32: 4294967295,
            int64: 9223372036854775807, uint64: 18446744073709551615}
  - golden: payload/integers

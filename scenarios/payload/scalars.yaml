title: A bool, a char, a Guid and a DateTime are written with the right sizes and byte orders
subjects: [eventsource]
rules: [PAYLOAD-1]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  - write: {event: Scalars}
expect:
  - count: {of: EpConform-Payload/Scalars, equals: 1}
  - fields:
      of: EpConform-Payload/Scalars
      are:
        $fields: flag,letter,guid,time,after
        # true in 4 bytes, U+03A9, the GUID, 2001-02-03 04:05:06 UTC as a FILETIME, and `after`.
        $payload: "01000000a9030403020106050807090a0b0c0d0e0f100005b57d968dc00187d61200"
        flag: true
        guid: 01020304-0506-0708-090a-0b0c0d0e0f10
        # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
        after: 1234567
  - golden: payload/scalars

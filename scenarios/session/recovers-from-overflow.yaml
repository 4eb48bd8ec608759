title: Once its reader catches up, a session that overflowed delivers events again
subjects: [buffers]
rules: [SESSION-13]
session: {providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}
steps:
  # The client stops reading this session's stream.
  - stall: main
  - write: {event: Text, length: 10000, count: 300}
  - drain: main
  # Too large to fit in the end of a buffer that the others left unfilled.
  - write: {event: Bytes, length: 30000}
    repeat: 100000
    until: {of: EpConform-Payload/Bytes, count: 1, required: true}
expect:
  - trace: {lost: {min: 150}}
  - order: {events: [EpConform-Payload/Text, EpConform-Payload/Bytes], mode: phases}

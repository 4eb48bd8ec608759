title: An event reaches its session while a second session overflows and a third is not read
subjects: [buffers, session]
rules: [LIVE-1]
sessions:
  quiet: {providers: [EpConform-Late], markers: false}
  flooded: &busy {providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}
  unread: *busy
steps:
  # The client stops reading this session's stream.
  - stall: unread
  - write: {event: Text, length: 10000, count: 300}
  # Time for the unread stream to fill its socket, which cannot be observed from outside.
  - wait: 150
  - emit: {provider: late}
  - {wait: 5, repeat: 2000, until: {of: EpConform-Late/Tick, count: 1, required: true}}
  - drain: unread

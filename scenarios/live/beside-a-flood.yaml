title: A quiet session's event arrives while a second session is overloaded and a third is not read
subjects: [buffers, session]
rules: [LIVE-1]
sessions:
  quiet: {providers: [EpConform-Late], markers: false}
  flooded: &busy {providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}
  unread: *busy
steps:
  - stall: unread
  - write: {event: Text, length: 10000, count: 300}
  # Time for the unread stream to fill its socket, which cannot be observed from outside.
  - wait: 150
  - emit: {provider: late}
  - {wait: 5, repeat: 2000, until: {of: EpConform-Late/Tick, count: 1, required: true}}
  - drain: unread

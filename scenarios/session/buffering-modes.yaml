title: CollectTracing6 drops events in mode 0, and refuses a mode above 1
subjects: [buffers]
rules: [BLOCK-3]
requires: [ipc.collect-tracing-6]
session: {command: 6, providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}
steps:
  - as: mode-2
    ipc:
      command: CollectTracing6
      # A valid streaming request for one provider, except for its last field, the buffering mode.
      payload: [{u32: 0}, {u32: 1}, {u32: 1}, {u64: 0}, {u8: 0}, {u32: 1},
                {u64: 1}, {u32: 4}, {string: Nobody}, {u32: 0}, {u8: 0}, {u32: 0}, {u32: 2}]
    reply: {status: BAD_ENCODING}
  # The client stops reading this session's stream.
  - stall: main
  - write: {event: Text, length: 10000, count: 300}
  - drain: main
expect:
  - trace: {lost: {min: 1}}
  # `plus-lost` adds the events that the trace reports as dropped.
  # The ProcessInfo event may be lost too.
  - count: {of: EpConform-Payload/Text, plus-lost: true, min: 300, max: 301}

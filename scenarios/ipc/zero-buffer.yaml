title: CollectTracing with a buffer size of 0 gets BAD_ENCODING, and the process survives
subjects: [buffers, session]
rules: [IPC-8]
steps:
  - as: collect
    ipc:
      command: CollectTracing
      # The buffer size, the format, and one provider: keywords, level, name and no arguments.
      payload: [{u32: 0}, {u32: 1}, {u32: 1}, {u64: 1}, {u32: 4}, {string: EpConform-Agent}, {u32: 0}]
    reply: {status: BAD_ENCODING}
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - callbacks:
    reply: {enables: 0}

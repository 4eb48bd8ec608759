title: 64 sessions run at once, the 65th gets FAIL, and a freed slot can be reused
rules: [SESSION-10]
sessions:
  many: {providers: [EpConform-Agent], copies: 63, buffer-mb: 1}
  last: {via: step, providers: [EpConform-Agent]}
  successor: {via: step, providers: [EpConform-Agent]}
steps:
  - start: last
  - as: one-too-many
    ipc:
      command: CollectTracing2
      # A valid request: the buffer size, the format, no rundown, and one provider.
      payload: [{u32: 1}, {u32: 1}, {u8: 0}, {u32: 1}, {u64: 1}, {u32: 4}, {string: EpConform-Agent}, {u32: 0}]
    reply: {status: FAIL}
  - emit: {count: 1}
  - stop: last
  - start: successor
  - emit: {count: 2}
  - stop: successor
  # The client disconnects without sending StopTracing.
  # .NET takes up to 100 ms to stop each session, so these are not stopped.
  - abandon: many
  - exit: {how: sigkill}
exit: killed
expect:
  - count: {session: last, of: EpConform-Agent/Tick, equals: 1}
  - count: {session: successor, of: EpConform-Agent/Tick, equals: 2}

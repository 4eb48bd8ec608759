format: 2
title: An EventSource that disposes itself in OnEventCommand does not block the diagnostics server
subjects: [eventsource, ipc]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - code: {file: deadlocks.cs, method: CreateQuitter}
  # A raw request whose reply is not read, since a `start` step would hang with the server.
  - ipc:
      command: CollectTracing
      # The buffer size, the format, and one provider: keywords, level, name and no arguments.
      payload: [{u32: 1}, {u32: 1}, {u32: 1}, {u64: 1}, {u32: 5}, {string: EpConform-Quitter}, {u32: 0}]
      hold: true
  - {code: {file: deadlocks.cs, method: AwaitReturn}, as: dispose, reply: {result: done}}
  # A process that has deadlocked could not exit normally.
  - exit: {how: sigkill}
exit: killed

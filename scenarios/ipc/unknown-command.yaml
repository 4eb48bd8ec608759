title: A command that the runtime does not know gets UNKNOWN_COMMAND
subjects: [commands]
rules: [IPC-7]
steps:
  # The high byte is the command set: 0x02 is EventPipe, 0x04 Process, and 0xFF the server's replies.
  - {ipc: {command: 0x7701}, as: unknown-set, reply: &unknown {status: UNKNOWN_COMMAND, size: 4}}
  - {ipc: {command: 0x027F}, as: unknown-tracing-id, reply: *unknown}
  - {ipc: {command: 0x047F}, as: unknown-process-id, reply: *unknown}
  - {ipc: {command: 0xFF00}, as: a-reply, reply: *unknown}
  # CollectTracing3, 4 and 5. This is how a client finds out that it must fall back to an older command.
  - {ipc: {command: 0x0204}, as: too-new-3, reply: *unknown, when: [no.ipc.collect-tracing-3]}
  - {ipc: {command: 0x0205}, as: too-new-4, reply: *unknown, when: [no.ipc.collect-tracing-4]}
  - {ipc: {command: 0x0206}, as: too-new-5, reply: *unknown, when: [no.ipc.collect-tracing-5]}
  - ipc: ProcessInfo

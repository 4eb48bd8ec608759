title: An IPC message that is shorter than a header, or than its size field says, gets BAD_ENCODING
rules: [IPC-7]
steps:
  # A header has 20 bytes. `send` cuts the message off, and `size` overwrites its size field.
  - {ipc: {command: ProcessInfo, send: 10}, as: half-a-header, reply: &bad {status: BAD_ENCODING}}
  - {ipc: {command: ProcessInfo, size: 19}, as: size-below-a-header, reply: *bad}
  # Only the end of its input tells the runtime that no more will come.
  - {ipc: {command: ProcessInfo, size: 30}, as: payload-missing, reply: *bad, unless: [ipc.named-pipe]}
  - ipc: ProcessInfo

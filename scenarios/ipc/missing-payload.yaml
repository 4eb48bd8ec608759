title: A command that lacks its payload gets BAD_ENCODING, and the process survives
rules: [IPC-8]
cases:
  collect: {with: {command: CollectTracing2, payload: []}}
  set-variable: {with: {command: SetEnvironmentVariable, payload: []}}
  stop: {with: {command: StopTracing, payload: []}}
  half-a-session-id: {with: {command: StopTracing, payload: [{u32: 1}]}}
steps:
  - as: request
    ipc: {command: "${command}", payload: "${payload}"}
    reply: {status: BAD_ENCODING}
  - ipc: ProcessInfo

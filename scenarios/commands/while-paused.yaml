title: During the startup pause commands get the same replies as later, and only ResumeRuntime ends it
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-11]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}", EPCONFORM_OLD: before}
paused: true
steps:
  # `left-over` counts the bytes after the last whole field or record.
  - {ipc: {command: ProcessInfo, port: tool}, as: info, reply: {pid: "${pid}", left-over: 0}}
  - {ipc: {command: ProcessInfo2, port: tool}, as: info-2, reply: {cookie: "${info.cookie}", left-over: 0}}
  - ipc: {command: ProcessInfo3, port: tool}
    as: info-3
    unless: [ipc.no-process-info-3]
    reply: {cookie: "${info.cookie}", left-over: 0}
  - {ipc: {command: ProcessEnvironment, port: tool}, as: environment, reply: {env.EPCONFORM_OLD: before}}
  - ipc: {command: SetEnvironmentVariable, port: tool, payload: [{string: EPCONFORM_NEW}, {string: early}]}
  - {ipc: {command: StopTracing, port: tool, payload: [{u64: 0}]}, as: stop-nothing, reply: {id: 0}}
  # No command has this id.
  - {ipc: {command: 0x047F, port: tool}, as: unknown, reply: {status: UNKNOWN_COMMAND}}
  - {ipc: {command: ResumeRuntime, port: tool, magic: WRONG}, as: wrong-magic, reply: {status: UNKNOWN_MAGIC}}
  - still-paused: 50
  - ipc: {command: ResumeRuntime, port: tool}
  - {getenv: {name: EPCONFORM_NEW}, reply: {value: early}}
  - {ipc: {command: ResumeRuntime, port: tool}, as: resume-again, reply: {result: [0, {missing: true}]}}
  - {ipc: {command: ProcessInfo, port: tool}, as: later, reply: {cookie: "${info.cookie}"}, rule: COMMAND-1}

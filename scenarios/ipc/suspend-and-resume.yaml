title: A suspending diagnostic port pauses startup until ResumeRuntime, and answers commands meanwhile
subjects: [startup]
rules: [IPC-14]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}${tags}"}
paused: true
cases:
  by-default: {with: {tags: ""}}
  by-tag: {with: {tags: ",suspend"}}
steps:
  - ipc: {command: ProcessInfo, port: tool}
    as: paused
  # Fails if managed code starts within 150 ms.
  - still-paused: 150
  - ipc: {command: ResumeRuntime, port: tool}
    # The protocol gives this reply no payload. Runtimes send S_OK.
    reply: {result: [0, {missing: true}], size: [4, 0]}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: running}
  - ipc: {command: ResumeRuntime, port: tool}
    as: resume-again
  - {ipc: {command: ProcessInfo, port: tool}, as: same-process, reply: {pid: "${paused.pid}"}}
  - {ipc: {command: ProcessInfo, port: tool}, as: right-process, reply: {pid: "${pid}"}}

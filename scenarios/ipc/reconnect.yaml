title: The runtime reconnects to a port in DOTNET_DiagnosticPorts after each command, and after the tool listens again
rules: [IPC-11]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool},nosuspend"}
session: {via: step, port: tool, providers: [EpConform-Agent]}
steps:
  - ipc: {command: ProcessInfo, port: tool}
    repeat: 3
  - accept: tool
    as: before
  - unlisten: tool
  - listen: tool
  - accept: tool
    reply: {pid: "${pid}", cookie: "${before.cookie}"}
  - start: main
  - emit: {count: 3}
  - stop: main
expect:
  - count: {of: EpConform-Agent/Tick, equals: 3}

title: A connect port connects again after each command, and after its listener comes back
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

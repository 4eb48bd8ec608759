title: A session on the default diagnostics port is not affected when a tool starts and stops listening on a connect port
rules: [IPC-12]
requires: [ipc.default-socket]
ports: {tool: listening, absent: closed, silent: listening}
env:
  DOTNET_DiagnosticPorts: "${port.tool},nosuspend;${port.absent},nosuspend;${port.silent},nosuspend"
sessions:
  default: {providers: [EpConform-Agent]}
  reverse: {providers: [EpConform-Agent], via: step, port: tool}
steps:
  - emit: {count: 1}
  - accept: tool
  - unlisten: tool
  - emit: {count: 1}
  - listen: tool
  - start: reverse
  - emit: {count: 1}
  - stop: reverse
  - unlisten: tool
  - emit: {count: 1}
expect:
  - count: {session: default, of: EpConform-Agent/Tick, equals: 4}
  - count: {session: reverse, of: EpConform-Agent/Tick, equals: 1}

title: A connect port keeps trying until a tool listens
rules: [IPC-11]
ports: {tool: closed}
env: {DOTNET_DiagnosticPorts: "${port.tool},nosuspend"}
steps:
  - sleep: {ms: 20}
  - listen: tool
  - ipc: {command: ProcessInfo, port: tool}
    reply: {pid: "${pid}"}

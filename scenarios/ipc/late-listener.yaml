title: The runtime keeps trying to connect to a port in DOTNET_DiagnosticPorts until a tool listens
rules: [IPC-11]
ports: {tool: closed}
env: {DOTNET_DiagnosticPorts: "${port.tool},nosuspend"}
steps:
  - sleep: {ms: 20}
  - listen: tool
  - ipc: {command: ProcessInfo, port: tool}
    reply: {pid: "${pid}"}

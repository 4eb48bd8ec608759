title: On every port in DOTNET_DiagnosticPorts, the runtime advertises the process id and the runtime cookie that ProcessInfo gives
rules: [IPC-10]
ports: {first: listening, second: listening}
env: {DOTNET_DiagnosticPorts: "${port.first},nosuspend;${port.second},connect,nosuspend"}
steps:
  - accept: first
    as: advertised
    reply: {pid: "${pid}"}
  - accept: second
    reply: {pid: "${pid}", cookie: "${advertised.cookie}"}
  - ipc: {command: ProcessInfo, port: first}
    reply: {pid: "${pid}", cookie: "${advertised.cookie}"}

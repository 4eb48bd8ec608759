title: Every connect port advertises the process id and ProcessInfo's cookie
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

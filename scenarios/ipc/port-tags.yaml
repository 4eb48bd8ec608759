title: In DOTNET_DiagnosticPorts, tags are case-insensitive, the leftmost wins, and invalid text is skipped
rules: [IPC-13]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${setting}"}
cases:
  any-case: {with: {setting: "${port.tool},Connect,NoSuspend"}}
  leftmost-wins: {with: {setting: "${port.tool},nosuspend,suspend,connect,listen"}}
  junk: {with: {setting: ";;${port.tool},,junk,nosuspend,;"}}
steps:
  - accept: tool
    reply: {pid: "${pid}"}

title: DefaultDiagnosticPortSuspend holds the start until ResumeRuntime on the default port
subjects: [startup]
rules: [IPC-14]
requires: [ipc.default-socket]
env: {DOTNET_DefaultDiagnosticPortSuspend: "1"}
paused: true
steps:
  - ipc: ProcessInfo
  - still-paused: 150
  - ipc: ResumeRuntime
  - mark: {name: running}

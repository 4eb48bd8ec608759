title: DefaultDiagnosticPortSuspend pauses startup until ResumeRuntime arrives on the default port
subjects: [startup]
rules: [IPC-14]
requires: [ipc.default-socket]
env: {DOTNET_DefaultDiagnosticPortSuspend: "1"}
paused: true
steps:
  - ipc: ProcessInfo
  - still-paused: 150
  - ipc: ResumeRuntime
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: running}

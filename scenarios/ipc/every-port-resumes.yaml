title: Startup waits for a ResumeRuntime on each diagnostic port that is set to suspend
subjects: [startup]
rules: [IPC-14]
ports: {first: listening, second: listening, bystander: listening}
env: {DOTNET_DiagnosticPorts: "${port.first};${port.second};${port.bystander},nosuspend"}
paused: true
steps:
  - ipc: {command: ResumeRuntime, port: first}
    repeat: 2
  - ipc: {command: ResumeRuntime, port: bystander}
  - still-paused: 150
  - ipc: {command: ResumeRuntime, port: second}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: running}

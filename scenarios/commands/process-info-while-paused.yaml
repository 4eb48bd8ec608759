title: ProcessInfo2 gives the same reply during the startup pause as afterwards
subjects: [ipc, startup]
rules: [COMMAND-12]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
steps:
  - {ipc: &ask {command: ProcessInfo2, port: tool}, as: paused}
  - ipc: {command: ResumeRuntime, port: tool}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: started}
  - {ipc: *ask, as: command-line, reply: {command-line: "${paused.command-line}"}}
  - {ipc: *ask, as: entry-assembly, reply: {entry-assembly: "${paused.entry-assembly}"}}
  - ipc: *ask
    as: the-rest
    reply: {os: "${paused.os}", arch: "${paused.arch}", runtime-version: "${paused.runtime-version}"}

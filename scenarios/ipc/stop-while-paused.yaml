title: A session that starts and stops during the startup pause leaves a complete trace
subjects: [session, startup]
rules: [IPC-15]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
session: {via: step, port: tool, providers: [EpConform-Agent]}
steps:
  - start: main
  - stop: main
  - ipc: {command: ResumeRuntime, port: tool}
  - emit: {count: 1}
expect:
  - absent: {of: EpConform-Agent/Tick}

title: Sessions that start during the startup pause see the program from its start
subjects: [session, startup]
rules: [IPC-15]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
sessions:
  first: &session {via: step, port: tool, providers: [EpConform-Agent]}
  second: *session
  third: *session
steps:
  - start: first
  - start: second
  - start: third
  - ipc: {command: ResumeRuntime, port: tool}
  - emit: {count: 2}
expect:
  - count: {session: first, of: EpConform-Agent/Tick, equals: 2}
  - count: {session: second, of: EpConform-Agent/Tick, equals: 2}
  - count: {session: third, of: EpConform-Agent/Tick, equals: 2}

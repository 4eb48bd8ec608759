title: A dump that is answered with OK during the startup pause has been written
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-2]
requires: [ipc.dumps]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
steps:
  # The path, the dump type (1 is Normal) and the flags.
  - ipc: {command: CreateCoreDump, port: tool, payload: [{string: "${dir}/a.dmp"}, {u32: 1}, {u32: 0}]}
  - {file: a.dmp, as: core, reply: {count: 1}}
  - ipc: {command: ResumeRuntime, port: tool}
    rule: COMMAND-1
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: alive}
    rule: COMMAND-1

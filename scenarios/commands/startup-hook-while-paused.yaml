title: Each startup hook that is applied during the startup pause runs after the pause, and before Main
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-7]
requires: [ipc.startup-hooks]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
steps:
  - ipc: {command: ApplyStartupHook, port: tool, payload: [{string: "${lib}/agent/plugins/EpConform.Hook.dll"}]}
    repeat: 2
  # The hook appends "ran;" to this file.
  - {file: hook.txt, as: not-yet, reply: {count: 0}}
  - ipc: {command: ResumeRuntime, port: tool}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: started}
    rule: COMMAND-1
  - {file: hook.txt, as: ran, reply: {text: "ran;ran;"}}

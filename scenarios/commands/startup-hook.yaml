title: ApplyStartupHook in a running program runs the hook before it replies, once for each request
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-7]
requires: [ipc.startup-hooks]
anchors:
  - &apply {ipc: {command: ApplyStartupHook, payload: [{string: "${lib}/agent/plugins/EpConform.Hook.dll"}]}, reply: {result: 0}}
steps:
  - *apply
  # The hook appends "ran;" to this file.
  - {file: hook.txt, as: once, reply: {text: "ran;"}}
  - *apply
  - {file: hook.txt, as: twice, reply: {text: "ran;ran;"}}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: alive}
    rule: COMMAND-1

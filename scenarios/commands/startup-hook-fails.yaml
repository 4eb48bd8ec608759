title: ApplyStartupHook in a running program gets an error if the hook fails, and the program keeps running
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-8]
requires: [ipc.startup-hooks]
cases:
  missing: {with: {path: "${dir}/none.dll"}}
  no-hook: {with: {path: "${lib}/agent/EpConform.Listed.dll"}}
  throws:
    with: {path: "${lib}/agent/plugins/EpConform.Hook.dll"}
    env: {EPCONFORM_HOOK_THROWS: "1"}
steps:
  - as: request
    ipc: {command: ApplyStartupHook, payload: [{string: "${path}"}]}
    reply: {status: {not: [OK, closed, UNKNOWN_COMMAND]}}
  - ipc: ProcessInfo
    rule: COMMAND-1
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: alive}
    rule: COMMAND-1

title: SetEnvironmentVariable with a null name gets an error, and ProcessEnvironment shows a variable that was set
subjects: [ipc]
rules: [COMMAND-1, IPC-4]
steps:
  - as: request
    # A string of length 0 is null.
    ipc: {command: SetEnvironmentVariable, payload: [{u32: 0}, {string: x}]}
    reply: {status: {not: [OK, closed]}}
    rule: COMMAND-1
  - ipc: {command: SetEnvironmentVariable, payload: [{string: EPCONFORM_NEW}, {string: x}]}
  - {ipc: ProcessEnvironment, as: environment, reply: {env.EPCONFORM_NEW: x}}

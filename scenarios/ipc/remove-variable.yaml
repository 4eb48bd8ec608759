title: SetEnvironmentVariable with a null value removes the variable
subjects: [commands]
rules: [IPC-4]
env: {EPCONFORM_Ω: before}
steps:
  - ipc:
      command: SetEnvironmentVariable
      # A string of length 0 is null.
      payload: [{string: EPCONFORM_Ω}, {u32: 0}]
    as: remove
  - getenv: {name: EPCONFORM_Ω}
    reply: {set: false}

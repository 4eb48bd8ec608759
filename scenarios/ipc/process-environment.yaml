title: ProcessEnvironment sends every variable, in exactly the bytes that it announces
subjects: [commands]
rules: [IPC-3]
env:
  EPCONFORM_PLAIN: one
  EPCONFORM_EQUALS: a=b
  EPCONFORM_ACCENTS: "été Ω 😀"
steps:
  - ipc: ProcessEnvironment
    reply:
      env.EPCONFORM_PLAIN: one
      env.EPCONFORM_EQUALS: a=b
      env.EPCONFORM_ACCENTS: "été Ω 😀"
      env.EPCONFORM_UNSET: {missing: true}
      env.TMPDIR: "${dir}"
      # `left-over` counts the bytes after the last whole field or record.
      left-over: 0

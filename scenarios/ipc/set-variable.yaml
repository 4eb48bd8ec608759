title: SetEnvironmentVariable adds and replaces a variable that the program then sees
subjects: [commands]
rules: [IPC-4]
env: {EPCONFORM_OLD: before}
cases:
  add: {with: {name: EPCONFORM_NEW}}
  replace: {with: {name: EPCONFORM_OLD}}
steps:
  - ipc:
      command: SetEnvironmentVariable
      payload: [{string: "${name}"}, {string: "Ω is 😀"}]
    reply: {result: 0, size: 4}
  - getenv: {name: "${name}"}
    reply: {set: true, value: "Ω is 😀"}

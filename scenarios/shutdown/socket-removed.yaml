title: The diagnostics socket is removed when the process ends in an orderly way
subjects: [ipc]
rules: [SHUTDOWN-5]
requires: [ipc.default-socket]
unless: [ipc.named-pipe]
steps:
  - file: "dotnet-diagnostic-*"
    reply: {count: 1}
  - exit: {how: "${how}"}
  - file: "dotnet-diagnostic-*"
    as: afterwards
    reply: {count: 0}
exit: "${status}"
cases:
  return: {with: {how: return, status: 0}}
  exit: {with: {how: exit, status: 0}}
  # 143 is 128 plus SIGTERM.
  sigterm: {with: {how: sigterm, status: [143, killed]}}

title: The default socket is named after the process, is accessible only to its owner, and is deleted at exit
rules: [IPC-1]
requires: [ipc.default-socket]
unless: [ipc.named-pipe]
steps:
  - file: dotnet-diagnostic-*
    reply:
      count: 1
      name: {matches: "dotnet-diagnostic-${pid}-[0-9]+-socket"}
      mode: "600"
  - quit
  - file: dotnet-diagnostic-*
    as: after-exit
    reply: {count: 0}

format: 2
title: A process that listens on the default port has the mapping by which dotnet-trace collect-linux finds it
subjects: [ipc]
rules: [USEREVENTS-18]
requires: [ipc.user-events, ipc.default-socket]
steps:
  - as: mappings
    tool: [grep, -c, "memfd:dotnet_ipc_created", "/proc/${pid}/maps"]
    reply: {output: {matches: '1\s*'}}

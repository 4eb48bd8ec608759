format: 2
title: The diagnostics socket stays when createdump cannot be started
subjects: [ipc, commands]
rules: [LIFECYCLE-4]
requires: [libraries, ipc.default-socket]
steps:
  - code: {file: process.cs, method: ForbidPrograms}
  - {ipc: {command: CreateCoreDump, payload: [{string: none/a.dmp}, {u32: 3}, {u32: 0}]}, as: dump, reply: {status: {not: closed}}}
  - {file: "dotnet-diagnostic-*", as: socket, reply: {count: 1}}

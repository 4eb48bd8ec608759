format: 2
title: The diagnostics socket is not deleted when createdump cannot be started
subjects: [ipc, commands]
rules: [LIFECYCLE-4]
requires: [libraries, ipc.default-socket, host.seccomp]
steps:
  # A seccomp filter makes execve fail in the target.
  - {code: {file: process.cs, method: ForbidPrograms}, as: filter, reply: {result: true}}
  # The path, the dump type (3 is Triage) and the flags.
  - {ipc: {command: CreateCoreDump, payload: [{string: none/a.dmp}, {u32: 3}, {u32: 0}]}, as: dump, reply: {status: {not: closed}}}
  - {file: "dotnet-diagnostic-*", as: socket, reply: {count: 1}}

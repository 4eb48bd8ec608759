format: 2
title: A user_events session can start while the runtime is paused at start-up, and end then or later
subjects: [ipc]
rules: [USEREVENTS-1, USEREVENTS-9]
paused: true
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
sessions:
  main: {via: step, output: user-events, port: tool, markers: false, providers: [EpConform-UserEvents, EpConform-Agent]}
  brief: {via: step, output: user-events, port: tool, markers: false, providers: [EpConform-Agent]}
steps:
  - start: main
  - start: brief
  - {stop: brief, as: brief, rule: USEREVENTS-9}
  - ipc: {command: ResumeRuntime, port: tool}
  - emit: {count: 2}
  # The client disconnects without sending StopTracing, so the runtime chooses the thread that ends the session.
  - abandon: main
  - {wait: 10, repeat: 1000, until: {of: EpConform-UserEvents/Close, count: 1, required: true}}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 2}
  # A kernel lets only the thread that registered unregister, and those that it has started since.
  - {name: unregistered, rule: USEREVENTS-9, fields: {of: EpConform-UserEvents/Unregister, are: {Error: 0}}}

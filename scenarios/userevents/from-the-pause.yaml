format: 2
title: A user_events session can start and stop while the runtime is paused at start-up
subjects: [ipc]
rules: [USEREVENTS-1, USEREVENTS-9]
paused: true
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
sessions:
  main: {via: step, output: user-events, port: tool, markers: false, providers: [EpConform-Agent]}
  brief: {via: step, output: user-events, port: tool, markers: false, providers: [EpConform-Agent]}
steps:
  - start: main
  - start: brief
  - {stop: brief, as: brief, rule: USEREVENTS-9}
  - ipc: {command: ResumeRuntime, port: tool}
  - emit: {count: 2}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 2}

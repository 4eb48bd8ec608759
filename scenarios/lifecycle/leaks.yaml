format: 2
title: Repeating sessions, IPC commands, threads, EventListeners and EventSources leaks no memory, thread or file descriptor
subjects: [eventsource, session]
rules: [LIFECYCLE-2]
requires: [libraries, threads]
sessions:
  main: {via: step, providers: [EpConform-Lifecycle], markers: false}
  observer:
    via: step
    providers:
      - Microsoft-Windows-DotNETRuntime:exception:4
      - {name: Microsoft-Diagnostics-DiagnosticSource, keywords: 0x2, arguments: FilterAndPayloadSpecs=EpConform.Lifecycle}
    markers: false
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
anchors:
  - &listener {code: {file: lifecycle.cs, method: KeepRuntimeListener}}
  - &action {code: {file: lifecycle.cs, method: Actions.Do, args: ["${action}"]}}
  # Repeats the last step in batches, and fails if a resource keeps growing.
  - &leaks {leaks: {steps: 1}}
cases:
  sessions:
    with: {action: write}
    steps: [{start: main}, *action, {stop: main}, {leaks: {steps: 3, rounds: 2}}]
  commands: {steps: [{ipc: ProcessEnvironment}, *leaks]}
  process-info: {steps: [{ipc: ProcessInfo2}, *leaks]}
  threads: {with: {action: run-thread}, steps: [*listener, *action, *leaks]}
  listeners: {with: {action: listen-to-runtime}, steps: [*listener, *action, *leaks]}
  sources: {with: {action: create-source}, steps: [{start: main}, *action, *leaks]}
  session-threads: {with: {action: run-thread}, steps: [{start: observer}, *action, *leaks]}
  diagnostic-listeners: {with: {action: create-diagnostic-listener}, steps: [{start: observer}, *action, *leaks]}

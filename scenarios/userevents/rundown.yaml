format: 2
title: A user_events session that asks for a rundown gets one
subjects: [rundown]
rules: [USEREVENTS-14]
requires: [rundown]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session:
  via: user-events
  rundown: true
  providers: [EpConform-UserEvents, {name: Microsoft-Windows-DotNETRuntimeRundown, tracepoint: rundown}]
steps:
  - stop: main
expect:
  - count: {of: EpConform-UserEvents/Write, where: {Tracepoint: rundown}}

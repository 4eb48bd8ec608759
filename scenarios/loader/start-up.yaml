title: Microsoft-Windows-DotNETRuntimePrivate reports the runtime's startup, and the start and end of Main
subjects: [startup]
rules: [LOADER-5]
requires: [events.private]
session: {via: startup, providers: ["Microsoft-Windows-DotNETRuntimePrivate:startup:4"]}
steps:
  - gc
expect:
  - order: {during: trace, events: [EEStartupStart, Main, MainEnd]}

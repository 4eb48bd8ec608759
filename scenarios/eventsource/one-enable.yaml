title: A provider that is created during a session is told of it once
rules: [SOURCE-7]
requires: [libraries]
session: {via: [ipc, startup], providers: [EpConform-Commanded]}
steps:
  - code: {file: callbacks.cs, method: Callbacks.Create, args: [write]}
expect:
  - count: {of: EpConform-Commanded/Tick, where: {index: -1}, equals: 1}

title: An EventSource that is created during a session gets one Enable command
rules: [SOURCE-7]
requires: [libraries]
session: {via: [ipc, startup], providers: [EpConform-Commanded]}
steps:
  - code: {file: callbacks.cs, method: Callbacks.Create, args: [write]}
expect:
  # OnEventCommand writes this event for each Enable command.
  - count: {of: EpConform-Commanded/Tick, where: {index: -1}, equals: 1}

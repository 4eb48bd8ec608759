title: An unhandled exception does not lose the events before it
subjects: [exceptions]
rules: [SHUTDOWN-2]
session:
  via: [startup, ipc]
  providers: [EpConform-Agent]
  rundown: true
  markers: false
steps:
  # The runtime starts streaming after its reply to CollectTracing, but before it answers this next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - exit: {how: unhandled, on: "${on}"}
exit: aborted
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
  - count: {of: ProcessInfo, equals: 1}
cases:
  main-thread: {with: {on: main}}
  other-thread: {with: {on: other}}

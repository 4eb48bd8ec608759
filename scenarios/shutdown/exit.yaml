title: Environment.Exit finishes every trace, from any thread
rules: [SHUTDOWN-1]
session:
  via: [startup, ipc]
  providers: [EpConform-Agent]
  rundown: true
  markers: false
steps:
  # The server begins a stream after its reply, and before it answers the next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - exit: {how: exit, code: 42, on: "${on}"}
exit: 42
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
  - count: {of: ProcessInfo, equals: 1}
  - count: {of: DCEndComplete, equals: 1}
    when: [rundown]
cases:
  main-thread: {with: {on: main}}
  other-thread: {with: {on: other}}

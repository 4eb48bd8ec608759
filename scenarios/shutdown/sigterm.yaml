title: SIGTERM finishes every trace
rules: [SHUTDOWN-3]
session:
  via: [startup, ipc]
  providers: [EpConform-Agent]
  rundown: true
  markers: false
steps:
  # The server begins a stream after its reply, and before it answers the next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - exit: {how: sigterm}
exit: [143, killed]
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
  - count: {of: ProcessInfo, equals: 1}
  - count: {of: DCEndComplete, equals: 1}
    when: [rundown]

title: Returning from Main leaves every trace complete
rules: [SHUTDOWN-1]
session:
  via: [startup, ipc]
  providers: [EpConform-Agent]
  rundown: true
  markers: false
steps:
  # The runtime starts streaming after its reply to CollectTracing, but before it answers this next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - exit: {how: return, code: 42}
exit: 42
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
  - count: {of: ProcessInfo, equals: 1}
  - count: {of: DCEndComplete, equals: 1}
    when: [rundown]

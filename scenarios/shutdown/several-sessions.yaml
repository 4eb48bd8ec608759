title: Process exit completes the trace of every open session
rules: [SHUTDOWN-1]
sessions:
  file: {via: startup, providers: [EpConform-Agent], markers: false}
  first: {providers: [EpConform-Agent], markers: false}
  second: {providers: [EpConform-Agent], markers: false}
steps:
  # The runtime starts streaming after its reply to CollectTracing, but before it answers this next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - quit
expect:
  - count: {session: file, of: EpConform-Agent/Tick, equals: 3}
  - count: {session: first, of: EpConform-Agent/Tick, equals: 3}
  - count: {session: second, of: EpConform-Agent/Tick, equals: 3}

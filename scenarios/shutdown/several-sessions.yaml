title: Exit finishes all the sessions that are open
rules: [SHUTDOWN-1]
sessions:
  file: {via: startup, providers: [EpConform-Agent], markers: false}
  first: {providers: [EpConform-Agent], markers: false}
  second: {providers: [EpConform-Agent], markers: false}
steps:
  # The server begins a stream after its reply, and before it answers the next request.
  - ipc: ProcessInfo
  - emit: {count: 3}
  - quit
expect:
  - count: {session: file, of: EpConform-Agent/Tick, equals: 3}
  - count: {session: first, of: EpConform-Agent/Tick, equals: 3}
  - count: {session: second, of: EpConform-Agent/Tick, equals: 3}

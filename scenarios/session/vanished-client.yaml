title: A client that disconnects in mid-stream affects neither the process nor another session
rules: [SESSION-15]
sessions:
  kept: {providers: ["EpConform-Agent:0xFFFFFFFFFFFFFFFF:1"]}
  gone: {providers: [EpConform-Agent, EpConform-Payload]}
steps:
  # The client stops reading this session's stream.
  # The runtime is then waiting to write when the connection closes.
  - stall: gone
  - write: {event: Text, length: 10000, count: 100}
  # The client disconnects without sending StopTracing.
  - abandon: gone
  - emit: {count: 1000}
  - ipc: ProcessInfo
  - emit: {event: Critical, count: 3}
expect:
  - values: {session: kept, of: EpConform-Agent/*, field: index, are: [0, 1, 2]}

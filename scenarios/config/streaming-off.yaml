title: Without EventPipeOutputStreaming, the trace file gets its events only when the session ends
rules: [CONFIG-9]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "EpConform-Agent:ffffffffffffffff:5"
session: {via: env}
steps:
  - emit: {count: 3}
  # A streaming session is drained every 100 ms.
  - sleep: {ms: 250}
  # The header has 102 bytes.
  - file: trace.nettrace
    reply: {count: 1, size: {max: 102}}
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
cases:
  zero: {env: {DOTNET_EventPipeOutputStreaming: "0"}}
  default: {requires: [no.knobs.streams-by-default]}

title: With EventPipeOutputStreaming, the trace file gets its events while the process runs
rules: [CONFIG-9]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "EpConform-Agent:ffffffffffffffff:5"
session: {via: env}
steps:
  - emit: {count: 3}
  - sleep: {ms: 10}
    repeat: 300
    until: {of: EpConform-Agent/Tick, count: 3}
  # The header alone has 102 bytes.
  - file: trace.nettrace
    reply: {size: {min: 103}}
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
cases:
  one: {env: {DOTNET_EventPipeOutputStreaming: "1"}}
  default: {requires: [knobs.streams-by-default]}

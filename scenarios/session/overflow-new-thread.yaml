title: A thread that finds the buffers full has its events counted as lost
subjects: [buffers]
rules: [SESSION-14]
requires: [startup.file]
# Nothing empties the buffers of a file session that does not stream.
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeConfig: "EpConform-Agent:ffffffffffffffff:4"
  DOTNET_EventPipeCircularMB: "1"
  DOTNET_EventPipeOutputStreaming: "0"
  DOTNET_EventPipeRundown: "0"
session: {via: env, tolerate: [loss]}
steps:
  - emit: {count: 50000}
  # What is left may be enough for the first buffers of a few threads, as it is on Windows.
  - emit: {count: 50, threads: 20}
expect:
  # `plus-lost` adds the events that the trace reports as dropped.
  # The ProcessInfo event at the end may be lost too.
  - count: {of: EpConform-Agent/Tick, plus-lost: true, min: 51000, max: 51001}

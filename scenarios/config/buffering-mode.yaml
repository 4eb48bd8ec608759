title: With EventPipeBufferingMode above 1, or with mode 1 (blocking) and no streaming, no startup session starts
subjects: [buffers]
rules: [BLOCK-3]
requires: [knobs.buffering-mode]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeConfig: EpConform-Marker
  DOTNET_EventPipeBufferingMode: "${mode}"
  DOTNET_EventPipeOutputStreaming: "${streaming}"
cases:
  drop: {with: {mode: 0, streaming: 0, traces: 1}}
  unknown: {with: {mode: 2, streaming: 1, traces: 0}}
  block-unstreamed: {with: {mode: 1, streaming: 0, traces: 0}}
steps:
  - quit
  - {file: trace.nettrace, reply: {count: "${traces}"}}

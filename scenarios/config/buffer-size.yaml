title: EventPipeCircularMB sets the startup session's buffer size, in hex or decimal as the runtime reads it
subjects: [buffers]
rules: [CONFIG-8]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeOutputStreaming: "0"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "EpConform-Payload:ffffffffffffffff:5"
session: {via: env, tolerate: [loss]}
steps:
  # Each event has 20 kB, and no buffer is emptied before the end. Each buffer is larger than the last, and one
  # that would pass the budget is refused: 1 MB holds 50 events with pages of 4 kB, and 35 with 64 kB.
  - write: {event: Text, length: 10000, count: "${count}"}
expect:
  - count: {of: EpConform-Payload/Text, min: "${min}", max: "${max}"}
cases:
  10-is-16:
    requires: [knobs.hex]
    env: {DOTNET_EventPipeCircularMB: "10"}
    with: {count: 600, min: 600, max: 600}
  10-is-10:
    requires: [no.knobs.hex]
    env: {DOTNET_EventPipeCircularMB: "10"}
    with: {count: 600, min: 445, max: 524}
  zero-is-1:
    env: {DOTNET_EventPipeCircularMB: "0"}
    with: {count: 100, min: 30, max: 52}
  default-is-large:
    requires: [knobs.large-buffer]
    with: {count: 100, min: 100, max: 100}
  default-is-1:
    requires: [no.knobs.large-buffer]
    with: {count: 100, min: 30, max: 52}

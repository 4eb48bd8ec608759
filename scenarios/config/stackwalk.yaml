title: EventPipeEnableStackwalk decides whether events carry stacks
subjects: [stacks]
rules: [CONFIG-11]
session: {providers: [EpConform-Agent]}
steps:
  # The events are written from 5 nested calls.
  - emit: {count: 2, depth: 5}
expect:
  - fields: {of: EpConform-Agent/Tick, are: {$frames: "${frames}"}}
cases:
  zero:
    requires: [knobs.stackwalk]
    env: {DOTNET_EventPipeEnableStackwalk: "0"}
    with: {frames: 0}
  one:
    env: {DOTNET_EventPipeEnableStackwalk: "1"}
    with: {frames: {min: 6, max: 100}}
  default-on: {requires: [knobs.stacks-by-default], with: {frames: {min: 6, max: 100}}}
  default-off: {requires: [no.knobs.stacks-by-default], with: {frames: 0}}

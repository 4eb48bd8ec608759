title: EventPipeConfig is a list of NAME:KEYWORDS:LEVEL, with hex keywords and a decimal level
rules: [CONFIG-7]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "${config}"
session: {via: env}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
expect:
  - values: {of: "EpConform-Agent/*", field: $name, are: "${events}"}
cases:
  keywords-with-0x:
    with: {config: "EpConform-Agent:0x2:4", events: [Tick, Always, Critical, Error, Warning, Green, Yellow]}
  keywords-without-0x:
    with: {config: "EpConform-Agent:80000000000:4", events: [Tick, Always, Critical, Error, Warning, High]}
  keywords-empty-is-all:
    with:
      config: "EpConform-Agent::4"
      events: [Tick, Always, Critical, Error, Warning, Red, Green, Yellow, High]
  keywords-junk-is-none:
    with: {config: "EpConform-Agent:xyz:4", events: [Tick, Always, Critical, Error, Warning]}
  name-alone:
    with: {config: EpConform-Agent, events: [Tick, Always, Critical, Error, Warning, Verbose]}
  level-omitted-is-5:
    with: {config: "EpConform-Agent:1", events: [Tick, Always, Critical, Error, Warning, Verbose, Red, Yellow]}
  second-entry:
    with: {config: "Other:1:5,EpConform-Agent:1:2", events: [Always, Critical, Error]}
  trailing-comma:
    with: {config: "EpConform-Agent:1:1,", events: [Always, Critical]}

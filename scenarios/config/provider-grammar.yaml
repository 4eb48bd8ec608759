title: EventPipeConfig is a list of NAME:KEYWORDS:LEVEL, with hex keywords and a decimal level
rules: [CONFIG-7]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "${config}"
session: {via: env}
steps:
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

format: 2
title: An empty level in EventPipeConfig is the default, as a level that is left out is
subjects: [config]
rules: [LIFECYCLE-10]
requires: [libraries, startup.file]
env: {DOTNET_EnableEventPipe: "1", DOTNET_EventPipeRundown: "0", DOTNET_EventPipeConfig: "EpConform-Agent:::k=v"}
session: {via: env}
steps:
  - emit
expect:
  - count: {of: EpConform-Agent/Tick, equals: 1}

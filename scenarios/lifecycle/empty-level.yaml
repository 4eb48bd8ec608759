format: 2
title: An empty level in EventPipeConfig means the default level, as an omitted one does
subjects: [config]
rules: [LIFECYCLE-10]
requires: [libraries, startup.file]
env: {DOTNET_EnableEventPipe: "1", DOTNET_EventPipeRundown: "0", DOTNET_EventPipeConfig: "EpConform-Agent:::k=v"}
session: {via: env}
steps:
  - emit
expect:
  - count: {of: EpConform-Agent/Tick, equals: 1}

title: Mono's startup session has a ThreadStarted event for the main thread
subjects: [threading]
rules: [MONO-9]
requires: [events.mono-profiler]
env:
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  # 0x10000 is the Threading keyword.
  DOTNET_EventPipeConfig: Microsoft-DotNETRuntimeMonoProfiler:0x10000:5
session: {via: env}
steps:
  - emit
expect:
  - count: {of: ThreadStarted, where: {ThreadID: "${thread}", $size: 8, $frames: 0}, equals: 1}

title: The startup session sees the main thread start
subjects: [threading]
rules: [MONO-9]
requires: [events.mono-profiler]
env:
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: Microsoft-DotNETRuntimeMonoProfiler:0x10000:5
session: {via: env}
steps:
  - emit
expect:
  - count: {of: ThreadStarted, where: {ThreadID: "${thread}", $size: 8, $frames: 0}, equals: 1}

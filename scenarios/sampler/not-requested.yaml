title: The sampler runs only for a session that names its provider
rules: [SAMPLE-5]
requires: [sampler]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeCircularMB: "64"
  DOTNET_EventPipeConfig: "*:ffffffffffffffff:5"
session: {via: env}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 30}
expect:
  - count: {of: ProcessInfo, equals: 1}
  - absent: {of: ThreadSample}

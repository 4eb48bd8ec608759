title: Without EventPipeConfig, the startup session has the runtime's events and the sampler
rules: [CONFIG-6]
env: {DOTNET_EnableEventPipe: "1", DOTNET_EventPipeCircularMB: "64", DOTNET_EventPipeOutputStreaming: "1"}
session:
  via: env
  # The runtime chooses the providers. This list only tells the harness which events the trace may hold.
  providers:
    - "Microsoft-Windows-DotNETRuntime:default:5"
    - "Microsoft-Windows-DotNETRuntimePrivate:gc+binding+privatefusion+multicorejit+stack:5"
    - "Microsoft-DotNETCore-SampleProfiler:0:5"
steps:
  - throw: {message: traced}
  - emit
  - sleep: {ms: 10}
    when: [sampler]
    repeat: 300
    until: {of: ThreadSample, count: 1}
expect:
  - count: {of: ExceptionThrown, where: {ExceptionMessage: traced}, equals: 1}
  - count: {of: ThreadSample, min: 1}
    when: [sampler]
  - absent: {of: "EpConform-Agent/*"}
cases:
  unset: {}
  empty: {env: {DOTNET_EventPipeConfig: ""}}

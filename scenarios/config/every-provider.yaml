title: The provider name * enables every provider with all keywords and level 5, and none with a narrower filter
rules: [CONFIG-14]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeCircularMB: "64"
  DOTNET_EventPipeConfig: "${config}"
session: {via: env}
steps:
  - throw
  - emit
expect:
  - count: {of: ExceptionThrown, equals: "${events}"}
    name: native
  - count: {of: EpConform-Agent/Tick, equals: "${events}"}
    name: event-source
cases:
  all: {with: {config: "*:ffffffffffffffff:5", events: 1}}
  # 0x8000 is the runtime's Exception keyword.
  some-keywords: {with: {config: "*:8000:5", events: 0}}

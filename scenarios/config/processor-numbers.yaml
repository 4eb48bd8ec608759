title: Events have a processor number only if EventPipeProcNumbers is set and the OS provides one
rules: [PROCESSOR-1]
session: {providers: [EpConform-Agent]}
cases:
  unset: {with: {number: none}}
  set: {env: {DOTNET_EventPipeProcNumbers: "1"}, with: {number: {matches: "none|[0-9]{1,4}"}}}
steps:
  - emit: {count: 3, threads: 2}
expect:
  - fields: {of: EpConform-Agent/Tick, are: {$processor: "${number}"}}

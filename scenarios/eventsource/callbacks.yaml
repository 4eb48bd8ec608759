title: A provider's callback may write, collect, create another provider, or wait for a thread that does
rules: [SOURCE-6]
requires: [libraries]
session: {via: [step, user-events], providers: [EpConform-Commanded, EpConform-Made]}
steps:
  - code: {file: callbacks.cs, method: Callbacks.Create, args: ["${action}"]}
  - start: main
  - {code: {file: callbacks.cs, method: AwaitCall}, reply: {result: true}}
  - code: {file: callbacks.cs, method: Callbacks.Write, args: [0]}
expect:
  - values: {of: EpConform-Commanded/Tick, field: index, are: "${ticks}"}
cases:
  collect: {with: {action: collect, ticks: [-1, 0]}}
  create:
    with: {action: create, ticks: [-1, 0]}
    expect: [{name: made, count: {of: EpConform-Made/Made, equals: 1}}]
  block: {requires: [threads], with: {action: block, ticks: [-2, -1, 0]}}
  throw:
    with: {action: throw, ticks: [0]}
    expect: [{name: told, count: {of: EpConform-Commanded/0, equals: 1}}]

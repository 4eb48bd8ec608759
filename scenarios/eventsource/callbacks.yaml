title: OnEventCommand may write events, run a GC, create another EventSource, throw, or wait for another thread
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
# The callback writes index -1, the thread that it waits for -2, and the last step 0.
cases:
  collect: {with: {action: collect, ticks: [-1, 0]}}
  create:
    with: {action: create, ticks: [-1, 0]}
    expect: [{name: made, count: {of: EpConform-Made/Made, equals: 1}}]
  block: {requires: [threads], with: {action: block, ticks: [-2, -1, 0]}}
  throw:
    with: {action: throw, ticks: [0]}
    # Event 0 is EventSourceMessage, which reports the exception.
    expect: [{name: told, count: {of: EpConform-Commanded/0, equals: 1}}]

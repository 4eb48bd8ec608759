title: An EventListener keeps receiving counters when a session stops, and a session when the listener stops
subjects: [eventlistener]
rules: [COUNTER-4]
requires: [libraries, threads]
sessions:
  first: {via: step, providers: [&counters {name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
  second: {via: step, providers: [*counters]}
steps:
  - code: {file: counters.cs, method: Listen, args: ["1e-2"]}
  - start: first
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [0]}
  - stop: first
  - {code: {file: counters.cs, method: ListenerReceivesCounters}, as: listener, reply: {result: true}}
  - start: second
  - code: {file: counters.cs, method: StopListening}
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: afterwards}
expect:
  - count: {of: EpConform-Counters/EventCounters, session: second, during: afterwards, min: 2}

title: An EventListener keeps receiving counters when a session stops, and a session when the listener stops
subjects: [eventlistener]
rules: [COUNTER-4]
requires: [libraries, threads]
# The runtime parses the interval in the current culture.
env: {DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"}
sessions:
  first: {via: step, providers: [&counters {name: EpConform-Counters, arguments: EventCounterIntervalSec=0.01}]}
  second: {via: step, providers: [*counters]}
steps:
  - code: {file: counters.cs, method: Listen, args: ["0.01"]}
  - start: first
  - code: {file: counters.cs, method: AwaitRounds, args: [0]}
  - stop: first
  - {code: {file: counters.cs, method: ListenerHears}, as: listener, reply: {result: true}}
  - start: second
  - code: {file: counters.cs, method: StopListening}
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: afterwards}
expect:
  - count: {of: EpConform-Counters/EventCounters, session: second, during: afterwards, min: 2}

title: One session keeps receiving counters when another stops
rules: [COUNTER-4]
requires: [libraries, threads]
# The runtime parses the interval in the current culture.
env: {DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"}
sessions:
  stays: {providers: [&counters {name: EpConform-Counters, arguments: EventCounterIntervalSec=0.01}]}
  leaves: {via: step, providers: [*counters]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: leaves
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
  - stop: leaves
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: afterwards}
expect:
  - name: shared
    count: {of: EpConform-Counters/EventCounters, session: leaves, min: 1}
  - name: goes-on
    count: {of: EpConform-Counters/EventCounters, during: afterwards, min: 2}

title: One session keeps receiving counters when another stops
rules: [COUNTER-4]
requires: [libraries, threads]
sessions:
  stays: {providers: [&counters {name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
  leaves: {via: step, providers: [*counters]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: leaves
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
  - stop: leaves
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: afterwards}
expect:
  - name: shared
    count: {of: EpConform-Counters/EventCounters, session: leaves, min: 1}
  - name: goes-on
    count: {of: EpConform-Counters/EventCounters, during: afterwards, min: 2}

title: A session with an interval of zero does not stop a later session from receiving counters
rules: [COUNTER-3]
requires: [libraries, threads]
sessions:
  timed: {via: step, providers: [&timed {name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
  zero: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=0}]}
  next: {via: step, providers: [*timed]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: timed
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [0]}
  - start: zero
  - sleep: {ms: 30}
  - stop: zero
  - stop: timed
  - start: next
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - count: {of: EpConform-Counters/EventCounters, session: next, min: 1}

title: A session that asks for an interval of zero leaves the counters fit for the next one
rules: [COUNTER-3]
requires: [libraries, threads]
sessions:
  timed: {via: step, providers: [&timed {name: EpConform-Counters, arguments: EventCounterIntervalSec=0.01}]}
  zero: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=0}]}
  next: {via: step, providers: [*timed]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: timed
  - code: {file: counters.cs, method: AwaitRounds, args: [0]}
  - start: zero
  - sleep: {ms: 30}
  - stop: zero
  - stop: timed
  - start: next
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - count: {of: EpConform-Counters/EventCounters, session: next, min: 1}

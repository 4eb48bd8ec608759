title: A session with a short EventCounterIntervalSec does not change another session's interval
rules: [COUNTER-5]
requires: [libraries, threads]
sessions:
  slow: {providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=100}]}
  fast: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: fast
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - {code: {file: counters.cs, method: AwaitRounds, args: [1]}, reply: {result: true}}
expect:
  - absent: {of: EpConform-Counters/EventCounters}

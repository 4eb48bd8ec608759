title: An IncrementingPollingCounter's first increment excludes what was counted before the session
rules: [COUNTER-2]
requires: [libraries, threads]
session: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=2e-2}]}
steps:
  # The counter's total starts at 1000, and rises by 7 at each poll.
  - code: {file: counters.cs, method: AddTotal}
  - start: main
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - fields: {of: EpConform-Counters/EventCounters, where: {Payload.Name: total}, are: {Payload.Increment: 7}}

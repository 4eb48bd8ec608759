title: An IncrementingPollingCounter's first increment excludes what was counted before the session
rules: [COUNTER-2]
requires: [libraries, threads]
session: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=2e-2}]}
steps:
  - code: {file: counters.cs, method: AddTotal}
  - start: main
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - fields: {of: EpConform-Counters/EventCounters, where: {Payload.Name: total}, are: {Payload.Increment: 7}}

title: No value is lost when several threads write to one EventCounter at once
rules: [COUNTER-1]
requires: [libraries, threads]
session: {providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
steps:
  - code: {file: counters.cs, method: WriteFromThreads, args: [4, 50000]}
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - count: {of: EpConform-Counters/EventCounters, where: {Payload.Name: samples}, sum: Payload.Count, equals: 200000}

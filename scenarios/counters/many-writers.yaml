title: No sample is lost when threads write to one counter at once
rules: [COUNTER-1]
requires: [libraries, threads]
session: {providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
steps:
  - code: {file: counters.cs, method: WriteFromThreads, args: [4, 50000]}
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
expect:
  - count: {of: EpConform-Counters/EventCounters, where: {Payload.Name: samples}, sum: Payload.Count, equals: 200000}

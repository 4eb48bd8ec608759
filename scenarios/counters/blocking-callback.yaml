title: A counter's callback may wait for a thread that creates an EventSource, even as a session starts
rules: [COUNTER-7]
requires: [libraries, threads]
session: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
steps:
  - code: {file: counters.cs, method: AddBlocking}
  - start: main
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
  - {code: {file: counters.cs, method: WasDeadlocked}, as: deadlock, reply: {result: false}}
expect:
  - count: {of: EpConform-Counters/EventCounters, where: {Payload.Name: blocking}, min: 1}

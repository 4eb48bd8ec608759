title: A counter's Series gives the interval that the session asked for, in milliseconds
rules: [COUNTER-9]
requires: [libraries, threads]
# As a float, 0.02 is a little less.
session: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=2e-2}]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: main
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - {code: {file: counters.cs, method: AwaitRounds, args: [1]}, reply: {result: true}}
expect:
  - name: series
    fields: {of: EpConform-Counters/EventCounters, are: {Payload.Series: Interval=20}}

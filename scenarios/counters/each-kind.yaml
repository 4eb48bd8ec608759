title: Each kind of counter reports its values once in every interval
rules: [COUNTER-1, COUNTER-2]
requires: [libraries, threads]
# 1/32 s, which a float holds exactly. Events give it as Interval=31.
session: {providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=3125e-5}]}
anchors:
  - &counters {of: EpConform-Counters/EventCounters}
steps:
  - code: {file: counters.cs, method: OneOfEach}
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - {code: {file: counters.cs, method: AwaitRounds, args: [3]}, as: rounds, reply: {result: true}}
expect:
  # A counter can be polled as soon as it is constructed, before its DisplayName is set.
  # The first interval can be that short, too.
  - name: samples
    fields:
      <<: *counters
      during: rounds
      where: {Payload.Name: samples, Payload.CounterType: Mean, Payload.Series: Interval=31}
      are: {Payload.DisplayName: Some samples, Payload.DisplayUnits: ms, Payload.Metadata: "colour:red", Payload.IntervalSec: {min: 0, not: 0}}
  # OneOfEach writes 2 and 8, and increments by 3, 25 times each.
  - name: statistics
    count:
      <<: *counters
      where: {Payload.Name: samples, Payload.Count: 50, Payload.Mean: 5, Payload.StandardDeviation: 3, Payload.Min: 2, Payload.Max: 8}
      equals: 1
  - name: reset
    count: {<<: *counters, where: {Payload.Name: samples}, sum: Payload.Count, equals: 50}
  - name: steps
    values: {<<: *counters, where: {Payload.Name: steps, Payload.Increment: {not: 0}}, field: Payload.Increment, are: [75]}
    rule: COUNTER-2
  - name: time-scale
    fields: {<<: *counters, during: rounds, where: {Payload.Name: steps}, are: {Payload.CounterType: Sum, Payload.DisplayRateTimeScale: "00:01:00"}}
    rule: COUNTER-2
  - name: level
    fields: {<<: *counters, where: {Payload.Name: level}, are: {Payload.Mean: -2.5, Payload.Count: 1, Payload.CounterType: Mean}}
  # The first increment of a counter that is created in mid-session is its whole total.
  - name: total
    count: {<<: *counters, where: {Payload.Name: total, Payload.Increment: 7}, min: 3}
    rule: COUNTER-2

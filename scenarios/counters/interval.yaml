title: Counters are polled only for a session that gives EventCounterIntervalSec, and only while it lasts
rules: [COUNTER-3]
requires: [libraries, threads]
sessions:
  plain: {via: step, providers: [{name: EpConform-Counters, arguments: "${arguments}"}]}
  timed: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=0.1}]}
  # 1/32 s, which a float holds exactly. Events give it as Interval=31.
  again: {via: step, providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=3125e-5}]}
steps:
  - code: {file: counters.cs, method: Create}
  - start: plain
  - {code: {file: counters.cs, method: IsPolled, args: [30]}, as: without, reply: {result: false}}
  - stop: plain
  - start: timed
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - {code: {file: counters.cs, method: AwaitRounds, args: [1]}, as: with, reply: {result: true}}
  - stop: timed
  - {code: {file: counters.cs, method: IsPolled, args: [150]}, as: after, reply: {result: false}}
  - start: again
  - {code: {file: counters.cs, method: AwaitRounds, args: [1]}, as: anew, reply: {result: true}}
expect:
  # The runtime parses an interval in the current culture. The other scenarios write theirs as 1e-2,
  # which reads the same everywhere, so that this defect hides no other.
  - name: decimal-point
    fields: {of: EpConform-Counters/EventCounters, session: timed, are: {Payload.Series: Interval=100}}
  - name: new-interval
    fields: {of: EpConform-Counters/EventCounters, session: again, are: {Payload.Series: Interval=31}}
cases:
  none: {with: {arguments: Other=1}}
  zero: {with: {arguments: EventCounterIntervalSec=0}}
  junk: {with: {arguments: EventCounterIntervalSec=soon}}

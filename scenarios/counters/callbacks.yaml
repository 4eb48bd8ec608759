title: A counter's callback that throws or creates an EventSource stops no other counter, and a disposed counter stops
rules: [COUNTER-6]
requires: [libraries, threads]
session: {providers: [{name: EpConform-Counters, arguments: EventCounterIntervalSec=1e-2}]}
anchors:
  - &counters {of: EpConform-Counters/EventCounters}
steps:
  - code: {file: counters.cs, method: AddThrowing}
  - code: {file: counters.cs, method: AddSourceCreator}
  - code: {file: counters.cs, method: AddLevel, args: [later]}
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: troubled}
  - code: {file: counters.cs, method: DisposeAdded}
  - code: {file: counters.cs, method: AwaitRounds, args: [0]}
  - {code: {file: counters.cs, method: AwaitRounds, args: [1]}, as: disposed}
expect:
  - name: others
    count: {<<: *counters, during: troubled, where: {Payload.Name: [maker, later], Payload.Mean: 1}, distinct: Payload.Name, equals: 2}
  - name: told
    count: {of: EpConform-Counters/EventSourceMessage, min: 1}
  - name: disposed
    # `clock` is the one counter of counters.cs that is never disposed.
    fields: {<<: *counters, during: disposed, are: {Payload.Name: clock}}

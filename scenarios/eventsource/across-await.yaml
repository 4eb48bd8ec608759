title: An activity id flows across awaits and threads, and is cleared from threads that it leaves
subjects: [activities]
rules: [ACTIVITY-2]
requires: [libraries, threads]
session: {via: [ipc, user-events], providers: [EpConform-Activities, "System.Threading.Tasks.TplEventSource:TasksFlowActivityIds"]}
anchors:
  - &ours {of: "EpConform-Activities/*", where: {index: {min: 0}}}
steps:
  - code: {file: activities.cs, method: AcrossAwait, args: [8]}
expect:
  - name: ids
    count: {<<: *ours, distinct: $activity, equals: 8}
  - name: own-events
    count: {<<: *ours, per: activity, distinct: index, equals: 1}
  - order:
      where: {index: {min: 0}}
      per: activity
      events: [EpConform-Activities/RequestStart, &note EpConform-Activities/Note, *note, *note, EpConform-Activities/RequestStop]
  - name: afterwards
    # This event is written on a pool thread, after all 8 requests have ended.
    values: {of: EpConform-Activities/Note, where: {index: -1}, field: $activity, are: [none]}

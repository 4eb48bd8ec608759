title: A repeated Start ends the open activity, a Stop ends nested ones, and an untracked Start has no id
subjects: [activities]
rules: [ACTIVITY-3]
requires: [libraries]
session: {providers: [EpConform-Activities, "System.Threading.Tasks.TplEventSource:TasksFlowActivityIds"]}
steps:
  # By index: RequestStart 0 and 1, QueryStart 2, RequestStop 3, Note 4, and a Start 5 and Stop 6 with tracking disabled.
  - {code: {file: activities.cs, method: Unbalanced}, as: unbalanced}
  - {code: {file: activities.cs, method: Described}, as: described}
expect:
  - name: restarted
    values: {of: EpConform-Activities/RequestStart, field: $related, are: [none, none]}
  - name: outer-stop
    count: {of: "EpConform-Activities/*", during: unbalanced, where: {index: [1, 3]}, distinct: $activity, equals: 1}
  - name: nothing-open
    values: {of: "EpConform-Activities/*", during: unbalanced, where: {index: [4, 5, 6]}, field: $activity, are: [none, none, none]}
  - name: self-describing
    values: {of: "EpConform-Activities/*", during: described, field: $activity, are: [&any-id {not: none}, *any-id, *any-id, none]}

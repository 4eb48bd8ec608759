title: An activity's first ten children, and those from the 256th on, have unique ids
subjects: [activities]
rules: [ACTIVITY-1]
requires: [libraries]
session: {providers: [EpConform-Activities, "System.Threading.Tasks.TplEventSource:TasksFlowActivityIds"]}
steps:
  - code: {file: activities.cs, method: StartManyChildren, args: [4200]}
# eventsource/wide-activities also has the children in between, whose ids collide from .NET 10 on.
expect:
  - pairs:
      start: EpConform-Activities/QueryStart
      stop: EpConform-Activities/QueryStop
      where: {index: [{max: 10}, {min: 256}]}
      by: $activity
      same: [index]
      # Children 1 to 10, and 256 to 4200.
      count: 3955

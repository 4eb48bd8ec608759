title: Each of an activity's many children has a unique id, and its parent as related activity
subjects: [activities]
rules: [ACTIVITY-1]
requires: [libraries]
session: {providers: [EpConform-Activities, "System.Threading.Tasks.TplEventSource:TasksFlowActivityIds"]}
steps:
  # An activity id encodes a path such as //1/1/10, in which a number takes more bytes from 11, 256 and 4096 on.
  - code: {file: activities.cs, method: StartManyChildren, args: [4200]}
expect:
  - pairs:
      start: [EpConform-Activities/RequestStart, EpConform-Activities/QueryStart]
      stop: [EpConform-Activities/RequestStop, EpConform-Activities/QueryStop]
      by: $activity
      same: [index]
      count: 4201
      depth: 2
  - name: paths
    values:
      of: EpConform-Activities/QueryStart
      where: {index: [1, 10, 11, 255, 256, 4095, 4096]}
      field: $activity-path
      are: [//1/1/1, //1/1/10, //1/1/11, //1/1/255, //1/1/256, //1/1/4095, //1/1/4096]

title: With the activity tracker on, start and stop events get ids that nest
subjects: [activities, eventsource]
rules: [PAYLOAD-11]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload, "System.Threading.Tasks.TplEventSource:TasksFlowActivityIds:4"]
steps:
  # The first start event turns the activity tracker on, and one on another thread could get no id meanwhile.
  - activity: {depth: 1}
  - activity: {depth: "${depth}", threads: "${threads}"}
    as: nested
expect:
  - pairs:
      start: EpConform-Payload/WorkStart
      stop: EpConform-Payload/WorkStop
      during: nested
      by: $activity
      same: [level]
      inner: [EpConform-Payload/Empty]
      count: "${pairs}"
      depth: "${depth}"
cases:
  one-thread:
    with: {depth: 3, threads: 0, pairs: 3}
    expect:
      - golden: {name: payload/activity-nesting, of: EpConform-Payload/*, during: nested}
  four-threads: {with: {depth: 3, threads: 4, pairs: 12}}
  # The path of so deep an activity no longer fits in its id.
  deep: {with: {depth: 30, threads: 0, pairs: 30}}

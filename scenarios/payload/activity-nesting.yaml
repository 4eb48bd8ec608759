title: With TplEventSource's TasksFlowActivityIds keyword, start and stop events get activity ids that nest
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
  # An activity id encodes a path such as //1/1/2, and one of 30 levels no longer fits.
  deep: {with: {depth: 30, threads: 0, pairs: 30}}

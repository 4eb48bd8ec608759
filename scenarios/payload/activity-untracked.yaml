title: Without TplEventSource's TasksFlowActivityIds keyword, start and stop events get no activity ids
subjects: [activities, eventsource]
rules: [PAYLOAD-11]
session:
  providers: [EpConform-Payload]
steps:
  - activity: {depth: 2}
expect:
  # Opcode 1 is Start, 0 is Info and 2 is Stop.
  - values: {of: EpConform-Payload/*, field: $opcode, are: [1, 1, 0, 2, 2]}
  - fields: {of: EpConform-Payload/*, are: {$activity: none, $related: none}}

title: With the activity tracker off, start and stop events get no ids
subjects: [activities, eventsource]
rules: [PAYLOAD-11]
session:
  providers: [EpConform-Payload]
steps:
  - activity: {depth: 2}
expect:
  - values: {of: EpConform-Payload/*, field: $opcode, are: [1, 1, 0, 2, 2]}
  - fields: {of: EpConform-Payload/*, are: {$activity: none, $related: none}}

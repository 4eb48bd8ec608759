title: A self-describing event with no keywords reaches a session that filters by keyword
subjects: [eventsource]
rules: [SESSION-2]
session:
  providers: ["EpConform-Described:0x1:5"]
steps:
  # This event is of EpConform-Described, whose events are self-describing and have no keywords.
  - write: {event: Array, length: 1}
expect:
  - count: {of: EpConform-Described/Array, equals: 1}

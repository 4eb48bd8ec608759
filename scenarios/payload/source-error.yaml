title: An EventSource that cannot be enabled writes one EventSourceMessage
subjects: [eventsource]
rules: [PAYLOAD-9]
session:
  via: [ipc, user-events]
  providers: [EpConform-Broken]
steps:
  # Uses an EventSource that has an event with a parameter of an unsupported type.
  - broken-provider
expect:
  - count: {of: EpConform-Broken/*, equals: 1}
  - fields:
      of: EpConform-Broken/*
      are: {$name: EventSourceMessage, $id: 0, $level: 0, message: {contains: Unsupported type}}

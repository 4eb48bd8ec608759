title: A provider that cannot be enabled says so in one message
subjects: [eventsource]
rules: [PAYLOAD-9]
session:
  providers: [EpConform-Broken]
steps:
  - broken-provider
expect:
  - count: {of: EpConform-Broken/*, equals: 1}
  - fields:
      of: EpConform-Broken/*
      are: {$name: EventSourceMessage, $id: 0, $level: 0, message: {contains: Unsupported type}}

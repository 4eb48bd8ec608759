title: An EventSource that is created after a session began is enabled by it, with the session's arguments
subjects: [eventsource]
rules: [SESSION-8]
session:
  via: [ipc, startup, user-events]
  providers: ["EpConform-Late:0x1:4:key=value"]
steps:
  # The first use creates the EventSource EpConform-Late.
  - emit: {provider: late, count: 2}
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - callbacks: {provider: late}
    reply: {enables: 1, disables: 0, level: 4, arguments: key=value}
expect:
  - values: {of: EpConform-Late/Tick, field: index, are: [0, 1]}

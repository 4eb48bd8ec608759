title: A provider that is created after the session began joins it, with its arguments
subjects: [eventsource]
rules: [SESSION-8]
session:
  via: [ipc, startup, user-events]
  providers: ["EpConform-Late:0x1:4:key=value"]
steps:
  - emit: {provider: late, count: 2}
  - callbacks: {provider: late}
    reply: {enables: 1, disables: 0, level: 4, arguments: key=value}
expect:
  - values: {of: EpConform-Late/Tick, field: index, are: [0, 1]}

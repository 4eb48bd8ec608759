title: A session gets the events that share a keyword with it, and those that have none
subjects: [eventsource]
rules: [SESSION-2]
sessions:
  none: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:4"]}
  first: {via: [ipc, user-events], providers: ["EpConform-Agent:red:4"]}
  second: {via: [ipc, user-events], providers: ["EpConform-Agent:green:4"]}
  high: {via: [ipc, user-events], providers: ["EpConform-Agent:high:4"]}
  all: {via: [ipc, user-events], providers: ["EpConform-Agent:0xFFFFFFFFFFFFFFFF:4"]}
steps:
  - emit: {event: Tick}
  # The event Red has the keyword red (0x1), Green has green (0x2), Yellow has both, and High has high (0x80000000000).
  - emit: {event: Red}
  - emit: {event: Green}
  - emit: {event: Yellow}
  - emit: {event: High}
expect:
  - values: {session: none, of: EpConform-Agent/*, field: $name, are: [Tick]}
  - values: {session: first, of: EpConform-Agent/*, field: $name, are: [Tick, Red, Yellow]}
  - values: {session: second, of: EpConform-Agent/*, field: $name, are: [Tick, Green, Yellow]}
  - values: {session: high, of: EpConform-Agent/*, field: $name, are: [Tick, High]}
  - values: {session: all, of: EpConform-Agent/*, field: $name, are: [Tick, Red, Green, Yellow, High]}

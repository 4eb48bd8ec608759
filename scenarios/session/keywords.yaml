title: A session gets the events that share a keyword with it, and those that have none
subjects: [eventsource]
rules: [SESSION-2]
sessions:
  none: {providers: ["EpConform-Agent:0x0:4"]}
  first: {providers: ["EpConform-Agent:red:4"]}
  second: {providers: ["EpConform-Agent:green:4"]}
  high: {providers: ["EpConform-Agent:high:4"]}
  all: {providers: ["EpConform-Agent:0xFFFFFFFFFFFFFFFF:4"]}
steps:
  - emit: {event: Tick}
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

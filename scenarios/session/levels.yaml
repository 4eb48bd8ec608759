title: A session gets the events of its level and below, and level 0 means all of them
subjects: [eventsource]
rules: [SESSION-1]
sessions:
  level-0: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:0"]}
  level-1: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:1"]}
  level-2: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:2"]}
  level-3: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:3"]}
  level-4: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:4"]}
  level-5: {via: [ipc, user-events], providers: ["EpConform-Agent:0x0:5"]}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
expect:
  - values: {session: level-0, of: EpConform-Agent/*, field: $name, are: &all [Tick, Always, Critical, Error, Warning, Verbose]}
  - values: {session: level-1, of: EpConform-Agent/*, field: $name, are: [Always, Critical]}
  - values: {session: level-2, of: EpConform-Agent/*, field: $name, are: [Always, Critical, Error]}
  - values: {session: level-3, of: EpConform-Agent/*, field: $name, are: [Always, Critical, Error, Warning]}
  - values: {session: level-4, of: EpConform-Agent/*, field: $name, are: [Tick, Always, Critical, Error, Warning]}
  - values: {session: level-5, of: EpConform-Agent/*, field: $name, are: *all}

title: A provider's filter is the union of its sessions', and narrows when one stops
subjects: [eventsource]
rules: [SESSION-7]
sessions:
  narrow: {providers: ["EpConform-Agent:red:2"]}
  wide: {via: step, providers: ["EpConform-Agent:green:5"]}
steps:
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - {callbacks: {}, as: before, reply: {level: 2, keywords: "0x1"}}
  - start: wide
  - {callbacks: {}, as: both, reply: {level: 5, keywords: "0x3"}}
  - stop: wide
  - {callbacks: {}, as: after, reply: {level: 2, keywords: "0x1", enabled: true}}
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
expect:
  - values: {session: narrow, of: EpConform-Agent/*, field: $name, are: [Always, Critical, Error]}

title: A provider's filter is the union of its sessions', and narrows when one stops
subjects: [eventsource]
rules: [SESSION-7]
sessions:
  narrow: {providers: ["EpConform-Agent:red:2"]}
  wide: {via: step, providers: ["EpConform-Agent:green:5"]}
steps:
  - {callbacks: {}, as: before, reply: {level: 2, keywords: "0x1"}}
  - start: wide
  - {callbacks: {}, as: both, reply: {level: 5, keywords: "0x3"}}
  - stop: wide
  - {callbacks: {}, as: after, reply: {level: 2, keywords: "0x1", enabled: true}}
  - emit: {event: all}
expect:
  - values: {session: narrow, of: EpConform-Agent/*, field: $name, are: [Always, Critical, Error]}

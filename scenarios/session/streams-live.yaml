title: Events reach the client while the session is still running
rules: [SESSION-16]
session: {providers: [EpConform-Agent], markers: false}
steps:
  - emit: {count: 1}
  - sleep: {ms: 5}
    repeat: 600
    until: {of: EpConform-Agent/Tick, count: 1, required: true}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 1}

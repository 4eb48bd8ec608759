title: A session of level 0 gets every level, also beside a session with a lower one
subjects: [eventsource]
rules: [SESSION-1, SESSION-9]
sessions:
  everything: {providers: ["${provider}:${keywords}:0"]}
  critical: {providers: ["${provider}:${keywords}:1"]}
cases:
  event-source:
    with: {provider: EpConform-Agent, keywords: "0x1"}
    steps:
      - emit: {event: Red}
    expect:
      - count: {session: everything, of: EpConform-Agent/Red, equals: 1}
        rule: SESSION-1
  runtime:
    with: {provider: Microsoft-Windows-DotNETRuntime, keywords: "0x8000"}
    steps:
      - throw
    expect:
      - count: {session: everything, of: ExceptionThrown, equals: 1}
        rule: SESSION-1

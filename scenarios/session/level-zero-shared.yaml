title: A session of level 0 (LogAlways) gets every level, also beside a session of level 1
subjects: [eventsource]
rules: [SESSION-1, SESSION-9]
sessions:
  everything: {providers: ["${provider}:${keywords}:0"]}
  critical: {providers: ["${provider}:${keywords}:1"]}
cases:
  event-source:
    with: {provider: EpConform-Agent, keywords: "0x1"}
    steps:
      # The event Red has the keyword red (0x1), Green has green (0x2), Yellow has both, and High has high (0x80000000000).
      - emit: {event: Red}
    expect:
      - count: {session: everything, of: EpConform-Agent/Red, equals: 1}
        rule: SESSION-1
  runtime:
    # 0x8000 is the Exception keyword.
    with: {provider: Microsoft-Windows-DotNETRuntime, keywords: "0x8000"}
    steps:
      - throw
    expect:
      - count: {session: everything, of: ExceptionThrown, equals: 1}
        rule: SESSION-1

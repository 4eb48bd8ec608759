format: 2
title: The provider * in a user_events session does not kill the process
subjects: [session]
rules: [USEREVENTS-16]
sessions:
  main: {via: step, output: user-events, markers: false, providers: [EpConform-UserEvents, {name: "*", tracepoint: all}]}
  # A runtime may not tell an EventSource of *, so this session turns the provider on.
  named: {markers: false, providers: [EpConform-Agent]}
steps:
  - start: main
  - emit: {event: High, count: 2}
expect:
  - count: {of: EpConform-Agent/High, equals: 2}

format: 2
title: Streaming and user_events sessions each get their own events, whichever stops first
subjects: [session]
rules: [USEREVENTS-13]
# Event 7 is Red, and 8 is Green.
sessions:
  red: {via: user-events, providers: [{name: EpConform-Agent, only-events: [7], tracepoint: same}]}
  stream: {providers: [{name: EpConform-Agent, only-events: [7, 8]}]}
  green: {via: user-events, providers: [{name: EpConform-Agent, only-events: [8], tracepoint: same}]}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
  - stop: red
  - emit: {event: all}
  - stop: stream
  - emit: {event: all}
expect:
  - {name: red, values: {session: red, of: EpConform-Agent/*, field: $id, are: [7]}}
  - {name: stream, values: {session: stream, of: EpConform-Agent/*, field: $id, are: [7, 8, 7, 8]}}
  - {name: green, values: {session: green, of: EpConform-Agent/*, field: $id, are: [8, 8, 8]}}

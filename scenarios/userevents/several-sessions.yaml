format: 2
title: Streaming and user_events sessions each get their own events, whichever stops first
subjects: [session]
rules: [USEREVENTS-13]
sessions:
  red: {via: user-events, providers: [{name: EpConform-Agent, only-events: [7], tracepoint: same}]}
  stream: {providers: [{name: EpConform-Agent, only-events: [7, 8]}]}
  green: {via: user-events, providers: [{name: EpConform-Agent, only-events: [8], tracepoint: same}]}
steps:
  - emit: {event: all}
  - stop: red
  - emit: {event: all}
  - stop: stream
  - emit: {event: all}
expect:
  - {name: red, values: {session: red, of: EpConform-Agent/*, field: $id, are: [7]}}
  - {name: stream, values: {session: stream, of: EpConform-Agent/*, field: $id, are: [7, 8, 7, 8]}}
  - {name: green, values: {session: green, of: EpConform-Agent/*, field: $id, are: [8, 8, 8]}}

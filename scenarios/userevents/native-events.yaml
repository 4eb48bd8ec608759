format: 2
title: In a user_events session, the runtime's own events are written by the thread that caused them, with no metadata
subjects: [exceptions]
rules: [USEREVENTS-2, USEREVENTS-4]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session:
  via: user-events
  providers:
    - EpConform-UserEvents
    # Event 80 is ExceptionThrown.
    - {name: Microsoft-Windows-DotNETRuntime, keywords: exception, level: 4, tracepoint: none, tracepoint-sets: {thrown: [80]}}
steps:
  - throw: {count: 3, message: again}
expect:
  - count: {of: ExceptionThrown, where: {ExceptionMessage: again}, thread: agent, equals: 3}
  - {name: no-metadata, rule: USEREVENTS-4, fields: {of: EpConform-UserEvents/Write, where: {Tracepoint: thrown}, are: {HasMetadata: false}}}

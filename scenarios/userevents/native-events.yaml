format: 2
title: The runtime's own events arrive on the thread that caused them, with no metadata
subjects: [exceptions]
rules: [USEREVENTS-2, USEREVENTS-4]
session:
  via: user-events
  providers:
    - EpConform-UserEvents
    - {name: Microsoft-Windows-DotNETRuntime, keywords: exception, level: 4, tracepoint: none, tracepoint-sets: {thrown: [80]}}
steps:
  - throw: {count: 3, message: again}
expect:
  - count: {of: ExceptionThrown, where: {ExceptionMessage: again}, thread: agent, equals: 3}
  - {name: no-metadata, fields: {of: EpConform-UserEvents/Write, where: {Tracepoint: thrown}, are: {HasMetadata: false}}}

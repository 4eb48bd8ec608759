format: 2
title: An event that passes the filters goes to the tracepoint whose set lists its id, or else to the default tracepoint
subjects: [session]
rules: [USEREVENTS-2]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
sessions:
  both:
    via: user-events
    providers: [EpConform-UserEvents, {name: EpConform-Agent, tracepoint: rest, tracepoint-sets: {low: [1, 2, 3], high: [10, 11]}}]
  sets-only:
    via: user-events
    providers: [EpConform-UserEvents, {name: EpConform-Agent, tracepoint: none, tracepoint-sets: {some: [2, 9]}}]
  filtered:
    via: user-events
    providers:
      - EpConform-UserEvents
      - {name: EpConform-Agent, keywords: red, level: 4, except-events: [2, 3], tracepoint: rest, tracepoint-sets: {some: [1, 2, 6, 8]}}
  shared:
    via: user-events
    providers:
      - EpConform-UserEvents
      - {name: EpConform-Agent, only-events: [2, 3], tracepoint: one, tracepoint-sets: {one: [3]}}
      - {name: EpConform-Payload, tracepoint: one}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
  - write: {event: Text}
expect:
  - {name: low, values: {session: both, of: EpConform-UserEvents/Write, where: {Tracepoint: low}, field: EventId, are: [1, 2, 3]}}
  - {name: high, values: {session: both, of: EpConform-UserEvents/Write, where: {Tracepoint: high}, field: EventId, are: [10]}}
  - {name: rest, values: {session: both, of: EpConform-UserEvents/Write, where: {Tracepoint: rest}, field: EventId, are: [4, 5, 6, 7, 8, 9]}}
  - {name: sets-only, values: {session: sets-only, of: EpConform-Agent/*, field: $id, are: [2, 9]}}
  - {name: filtered-set, values: {session: filtered, of: EpConform-UserEvents/Write, where: {Tracepoint: some}, field: EventId, are: [1]}}
  - {name: filtered-rest, values: {session: filtered, of: EpConform-UserEvents/Write, where: {Tracepoint: rest}, field: EventId, are: [4, 5, 7, 9]}}
  - {name: shared, values: {session: shared, of: EpConform-UserEvents/Write, where: {Tracepoint: one}, field: EventId, are: [2, 3, 5]}}

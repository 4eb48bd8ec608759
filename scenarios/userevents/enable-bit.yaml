format: 2
title: A tracepoint is written to only while it is enabled, and no metadata is lost meanwhile
rules: [USEREVENTS-6, USEREVENTS-3]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session:
  via: step
  output: user-events
  markers: false
  providers: [EpConform-UserEvents, {name: EpConform-Agent, tracepoint: rest, tracepoint-sets: {errors: [4]}}]
steps:
  - disable-tracepoint: rest
  - start: main
  - emit: {count: 5}
  - emit: {event: Error}
  - enable-tracepoint: rest
  - disable-tracepoint: errors
  - emit: {count: 2}
  - emit: {event: Error, count: 5}
  - enable-tracepoint: errors
  - emit: {event: Error}
expect:
  # These include the writes that the kernel refuses.
  # Event 4 is Error, and 1 is Tick.
  - {name: writes, values: {of: EpConform-UserEvents/Write, field: EventId, are: [4, 1, 1, 4]}}
  - {name: metadata, rule: USEREVENTS-3, values: {of: EpConform-UserEvents/Write, field: HasMetadata, are: [true, true, false, false]}}

format: 2
title: An event id that a filter or a tracepoint set lists twice counts once
subjects: [session]
rules: [USEREVENTS-15]
requires: [ipc.user-events]
session: {via: step, output: "${output}", providers: ["${provider}"]}
steps:
  - start: main
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
expect:
  - values: {of: EpConform-Agent/*, field: $id, are: [1, 2]}
cases:
  filter: {with: {output: user-events, provider: &filter {name: EpConform-Agent, only-events: [1, 2, 1]}}}
  streaming-filter: {with: {output: stream, provider: *filter}}
  set: {with: {output: user-events, provider: {name: EpConform-Agent, tracepoint: none, tracepoint-sets: {some: [1, 2, 1]}}}}

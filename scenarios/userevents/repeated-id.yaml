format: 2
title: An event id that is listed twice counts once
subjects: [session]
rules: [USEREVENTS-15]
requires: [ipc.user-events]
session: {via: step, output: "${output}", providers: ["${provider}"]}
steps:
  - start: main
  - emit: {event: all}
expect:
  - values: {of: EpConform-Agent/*, field: $id, are: [1, 2]}
cases:
  filter: {with: {output: user-events, provider: &filter {name: EpConform-Agent, only-events: [1, 2, 1]}}}
  streaming-filter: {with: {output: stream, provider: *filter}}
  set: {with: {output: user-events, provider: {name: EpConform-Agent, tracepoint: none, tracepoint-sets: {some: [1, 2, 1]}}}}

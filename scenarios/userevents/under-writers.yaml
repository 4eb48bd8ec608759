format: 2
title: A user_events session can stop, lose its client or end with the process while threads write to it
subjects: [session, shutdown]
rules: [USEREVENTS-9, USEREVENTS-12]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Agent]}
steps:
  - spawn: {work: emit, threads: 2}
expect:
  - increasing: {of: EpConform-Agent/Tick, field: index, by: 1, per: thread}
  - {name: accepted, fields: {of: EpConform-UserEvents/Write, are: {Error: 0}}}
cases:
  stop: {steps: [{stop: main, rule: USEREVENTS-9, reply: {descriptor: closed}}, join]}
  # The client disconnects without sending StopTracing.
  abandon: {steps: [{abandon: main}, {wait: 10, repeat: 1000, until: {of: EpConform-UserEvents/Close, count: 1, required: true}}, join]}
  exit: {steps: [{exit: {how: exit}}]}

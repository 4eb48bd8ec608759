format: 2
title: Tracepoints are registered in the documented format, and unregistered before the descriptor is closed
subjects: [session]
rules: [USEREVENTS-1, USEREVENTS-9]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session:
  via: step
  output: user-events
  command: "${command}"
  markers: false
  providers:
    - EpConform-UserEvents
    - {name: EpConform-Agent, tracepoint: agent, tracepoint-sets: {errors: [3, 4], unused: []}}
    - {name: Nobody, tracepoint: none, tracepoint-sets: {nobody: [1]}}
steps:
  - start: main
  - emit
  - {stop: main, reply: {descriptor: closed}}
  - emit
expect:
  - name: format
    rule: USEREVENTS-1
    fields:
      of: EpConform-UserEvents/Register
      are:
        Tracepoint: [agent, errors, unused, nobody]
        Fields: "u8 version; u16 event_id; __rel_loc u8[] extension; __rel_loc u8[] payload"
        Flags: 0
        Error: 0
  - {name: registered, rule: USEREVENTS-1, count: {of: EpConform-UserEvents/Register, distinct: Tracepoint, equals: 4}}
  - {name: unregistered, count: {of: EpConform-UserEvents/Unregister, where: {Error: 0}, distinct: Tracepoint, equals: 4}}
  - order:
      events: [EpConform-UserEvents/Register, EpConform-Agent/Tick, EpConform-UserEvents/Unregister, EpConform-UserEvents/Close]
      mode: phases
cases:
  collect-tracing-5: {with: {command: 5}}
  # Its buffering mode belongs to streaming sessions alone.
  collect-tracing-6: {requires: [ipc.collect-tracing-6], with: {command: 6}}

format: 2
title: A user_events session's file descriptor is close-on-exec, and its connection is closed when it stops
rules: [USEREVENTS-10, USEREVENTS-11]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, providers: [EpConform-UserEvents, EpConform-Agent]}
steps:
  - {stop: main, as: connection, reply: {connection: closed}}
expect:
  - {name: close-on-exec, rule: USEREVENTS-11, fields: {of: EpConform-UserEvents/Register, are: {CloseOnExec: true}}}

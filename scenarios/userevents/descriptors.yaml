format: 2
title: A user_events session leaves no descriptor to a child process, and none open when it is stopped
rules: [USEREVENTS-10, USEREVENTS-11]
session: {via: user-events, providers: [EpConform-UserEvents, EpConform-Agent]}
steps:
  - {stop: main, as: connection, reply: {connection: closed}}
expect:
  - {name: close-on-exec, fields: {of: EpConform-UserEvents/Register, are: {CloseOnExec: true}}}

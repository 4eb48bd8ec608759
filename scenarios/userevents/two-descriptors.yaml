format: 2
title: If a user_events client passes two file descriptors, the runtime keeps neither once the session is refused or stopped
rules: [USEREVENTS-9]
session: {via: step, output: user-events, descriptor: two, markers: false, providers: [EpConform-Agent]}
steps:
  - {start: main, reply: {status: [OK, BAD_ENCODING]}}
  - {stop: main, reply: {descriptor: closed}}

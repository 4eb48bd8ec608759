format: 2
title: A user_events event carries its activity id and related activity id only when they are not zero
subjects: [activities]
rules: [USEREVENTS-5]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
session: {via: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Payload]}
anchors:
  - &own 01020304-0506-0708-090a-0b0c0d0e0f10
  - &other f1f2f3f4-f5f6-f7f8-f9fa-fbfcfdfeff00
steps:
  - write: {event: Empty}
  - write: {event: Transfer, related: *other}
  - set-activity: {id: *own}
  - write: {event: Empty}
  - write: {event: Transfer, related: *other}
expect:
  - {name: has-activity, values: {of: EpConform-UserEvents/Write, field: HasActivity, are: [false, false, true, true]}}
  - {name: has-related, values: {of: EpConform-UserEvents/Write, field: HasRelated, are: [false, true, false, true]}}
  - {name: activity, values: {of: EpConform-Payload/*, field: $activity, are: [none, none, *own, *own]}}
  - {name: related, values: {of: EpConform-Payload/*, field: $related, are: [none, *other, none, *other]}}

format: 2
title: Each user_events session gets an event's metadata with its first instance, and not again
subjects: [eventsource]
rules: [USEREVENTS-3]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
sessions:
  first: &session {via: step, output: user-events, markers: false, providers: [EpConform-UserEvents, EpConform-Agent]}
  beside: *session
  after: *session
anchors:
  - &writes {of: EpConform-UserEvents/Write, field: HasMetadata}
steps:
  - start: first
  - emit: {count: 2}
  - start: beside
  - emit: {count: 2}
  - emit: {event: Error, count: 2}
  - stop: first
  # It takes the place of the first in the runtime's table of sessions.
  - start: after
  - emit: {count: 2}
expect:
  - {name: first, values: {<<: *writes, session: first, are: [true, false, false, false, true, false]}}
  - {name: beside, values: {<<: *writes, session: beside, are: [true, false, true, false, false, false]}}
  - {name: after, values: {<<: *writes, session: after, are: [true, false]}}

format: 2
title: A thread can create an EventSource while StopTracing waits for a client that does not read
subjects: [session, eventsource]
rules: [LIFECYCLE-5]
requires: [libraries, threads]
session: {via: step, providers: [EpConform-Payload], markers: false}
steps:
  # Loading the code can create one of the framework's own EventSources.
  - code: {file: deadlocks.cs, method: CreateSource}
  - {start: main, as: session}
  # The client stops reading this session's stream.
  - stall: main
  # 2.4 MB, which is more than the socket holds.
  - write: {event: Bytes, length: 60000, count: 40}
  # `hold` sends the request without waiting for its reply.
  - ipc: {command: StopTracing, payload: [{u64: "${session.id}"}], hold: true}
  - wait: 300
  - {code: {file: deadlocks.cs, method: CreateSource}, as: create, reply: {result: done}}
  - drain: main

format: 2
title: A user_events session that cannot start gets an error, leaves nothing behind, and does not affect the next
subjects: [session]
rules: [USEREVENTS-8, USEREVENTS-9]
# EpConform-UserEvents is not a real provider: its events are the runtime's user_events system calls, as the harness saw them.
sessions:
  main:
    via: step
    output: user-events
    descriptor: "${descriptor}"
    markers: false
    providers: [EpConform-UserEvents, {name: EpConform-Late, tracepoint: late}, "${provider}"]
  next: {via: step, output: user-events, providers: [EpConform-Agent]}
anchors:
  - &valid EpConform-Agent
  - &long-name "a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789\
     a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789\
     a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789\
     a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789\
     a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789"
steps:
  - {start: main, as: refusal, reply: {status: [BAD_ENCODING, FAIL, INVALIDARG], descriptor: closed}}
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - {callbacks: {}, reply: {enables: 0}}
  - start: next
  - emit: {count: 2}
expect:
  - {name: next, count: {session: next, of: EpConform-Agent/Tick, equals: 2}}
cases:
  id-in-two-sets: {with: {descriptor: usual, provider: {name: *valid, tracepoint-sets: {a: [1, 2], b: [2, 3]}}}}
  # With its fields, the name must fit in the kernel's 512 bytes.
  long-name: {with: {descriptor: usual, provider: {name: *valid, tracepoint: *long-name}}}
  # To the kernel, a colon starts a list of flags.
  name-refused:
    with: {descriptor: usual, provider: {name: *valid, tracepoint: agent, tracepoint-sets: {"a:b": [1]}}}
    expect:
      - {name: unregistered, rule: USEREVENTS-9, count: {of: EpConform-UserEvents/Unregister, where: {Error: 0}, same-as: {of: EpConform-UserEvents/Register, where: {Error: 0}}}}
  # In place of user_events_data the client sends another kind of file, no file descriptor, or nothing more at all.
  other-file: {with: {descriptor: other, provider: *valid}}
  no-descriptor: {with: {descriptor: none, provider: *valid}}
  end-of-stream: {with: {descriptor: withheld, provider: *valid}}

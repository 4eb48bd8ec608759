title: A CollectTracing request with a bad field gets BAD_ENCODING and starts nothing
subjects: [session]
rules: [IPC-8]
anchors:
  - &buffer-mb {u32: 1}
  - &nettrace {u32: 1}
  - &one-provider {u32: 1}
  - &keywords {u64: 1}
  - &level {u32: 4}
  - &name {string: EpConform-Agent}
  - &no-arguments {u32: 0}
  - &bad {status: BAD_ENCODING, size: 4}
# A string is its length and then UTF-16 characters, so {u32: 0} is null, and {u16: 65} is "A".
steps:
  - as: unknown-format
    ipc: {command: CollectTracing, payload: [*buffer-mb, {u32: 2}, *one-provider, *keywords, *level, *name, *no-arguments]}
    reply: *bad
  - as: no-providers
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, {u32: 0}]}
    reply: *bad
  - as: too-many-providers
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, {u32: 0xFFFFFFFF}]}
    reply: *bad
  - as: level-6
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, *one-provider, *keywords, {u32: 6}, *name, *no-arguments]}
    reply: *bad
  - as: empty-name
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, *one-provider, *keywords, *level, {string: ""}, *no-arguments]}
    reply: *bad
  - as: null-name
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, *one-provider, *keywords, *level, {u32: 0}, *no-arguments]}
    reply: *bad
  - as: name-without-terminator
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, *one-provider, *keywords, *level, {u32: 1}, {u16: 65}, *no-arguments]}
    reply: *bad
  - as: name-longer-than-the-request
    ipc: {command: CollectTracing, payload: [*buffer-mb, *nettrace, *one-provider, *keywords, *level, {u32: 1000}, {u16: 65}, *no-arguments]}
    reply: *bad
  - as: unknown-session-type
    when: [ipc.collect-tracing-5]
    # The session type comes first, and is 0 or 1. Version 5 also adds rundown keywords, a stacks flag and an event id filter.
    ipc: {command: CollectTracing5, payload: [{u32: 2}, *buffer-mb, *nettrace, {u64: 0}, {u8: 0}, *one-provider, *keywords, *level, *name, *no-arguments, {u8: 0}, {u32: 0}]}
    reply: *bad
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - callbacks:
    reply: {enables: 0}

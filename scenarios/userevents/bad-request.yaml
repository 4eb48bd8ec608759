format: 2
title: A malformed request for a user_events session gets BAD_ENCODING, without waiting for the user_events_data file descriptor
subjects: [ipc]
rules: [USEREVENTS-8]
requires: [ipc.user-events]
anchors:
  # The session type, no rundown, and one provider: keywords, level and the name A, with no arguments and no event filter.
  - &provider {hex: "01000000 0000000000000000 01000000  0100000000000000 04000000 02000000 41000000 00000000 00 00000000"}
  - &name {string: tracepoint}
  - &none {u32: 0}
  - &one {u32: 1}
  - &bad {status: BAD_ENCODING}
# After the provider come its default tracepoint's name, and a count of tracepoint sets, each a name and a list of event ids.
steps:
  - {as: no-providers, ipc: {command: CollectTracing5, payload: [*one, {u64: 0}, *none]}, reply: *bad}
  - {as: no-tracepoints, ipc: {command: CollectTracing5, payload: [*provider, *none, *none]}, reply: *bad}
  - {as: unterminated-name, ipc: {command: CollectTracing5, payload: [*provider, *one, {u16: 65}, *none]}, reply: *bad}
  - {as: null-set-name, ipc: {command: CollectTracing5, payload: [*provider, *name, *one, *none, *one, *one]}, reply: *bad}
  - {as: empty-set-name, ipc: {command: CollectTracing5, payload: [*provider, *name, *one, {string: ""}, *one, *one]}, reply: *bad}
  - ipc: ProcessInfo

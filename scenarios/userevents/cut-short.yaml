format: 2
title: A truncated request for a user_events session is refused, and no memory is allocated for the missing part
subjects: [ipc]
rules: [USEREVENTS-8, USEREVENTS-17]
requires: [ipc.user-events]
anchors:
  # The session type, no rundown, and one provider: keywords, level and the name A, with no arguments and no event filter.
  - &provider {hex: "01000000 0000000000000000 01000000  0100000000000000 04000000 02000000 41000000 00000000 00 00000000"}
  - &name {string: tracepoint}
  - &none {u32: 0}
  - &one {u32: 1}
  - &bad {status: BAD_ENCODING}
steps:
  # One provider, as far as its filter, which claims 256 MiB of ids. The largest count would claim 16 GiB.
  - ipc:
      command: CollectTracing5
      payload: [{u32: 1}, {u64: 0}, {u32: 1}, {u64: 1}, {u32: 4}, {string: A}, {u32: 0}, {u8: 1}, {u32: 0x4000000}]
    reply: *bad
  - as: peak-below-250-mb
    rule: USEREVENTS-17
    tool: [grep, VmHWM, "/proc/${pid}/status"]
    reply: {output: {matches: 'VmHWM:\s+(1?\d{1,5}|2[0-4]\d{4}) kB\s*'}}
  # After the provider come its default tracepoint's name, and a count of tracepoint sets, each a name and a list of event ids.
  - {as: only-the-type, ipc: {command: CollectTracing5, payload: [*one]}, reply: *bad}
  - {as: no-tracepoint-config, ipc: {command: CollectTracing5, payload: [*provider]}, reply: *bad}
  - {as: no-count-of-sets, ipc: {command: CollectTracing5, payload: [*provider, *name]}, reply: *bad}
  - {as: missing-id, ipc: {command: CollectTracing5, payload: [*provider, *name, *one, *name, {u32: 2}, *one]}, reply: *bad}
  - {as: missing-set, ipc: {command: CollectTracing5, payload: [*provider, *name, {u32: 2}, *name, *one, *one]}, reply: *bad}
  - {as: many-missing-sets, ipc: {command: CollectTracing5, payload: [*provider, *name, {u32: 100000}]}, reply: *bad}
  - {as: many-missing-ids, ipc: {command: CollectTracing5, payload: [*provider, *name, *one, *name, {u32: 100000}]}, reply: *bad}

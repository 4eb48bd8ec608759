format: 2
title: A request that claims more event ids than it holds is refused without memory being used for them
subjects: [ipc]
rules: [USEREVENTS-17]
requires: [ipc.user-events]
steps:
  # One provider, as far as its filter, which claims 256 MiB of ids. The largest count would claim 16 GiB.
  - ipc:
      command: CollectTracing5
      payload: [{u32: 1}, {u64: 0}, {u32: 1}, {u64: 1}, {u32: 4}, {string: A}, {u32: 0}, {u8: 1}, {u32: 0x4000000}]
    reply: {status: BAD_ENCODING}
  - as: peak-below-250-mb
    tool: [grep, VmHWM, "/proc/${pid}/status"]
    reply: {output: {matches: 'VmHWM:\s+(1?\d{1,5}|2[0-4]\d{4}) kB\s*'}}

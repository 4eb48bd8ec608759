format: 2
title: The runtime closes the connection of a request that it refuses
rules: [IPC-16]
requires: [ipc.default-socket]
unless: [ipc.named-pipe]
anchors:
  - &bad {status: BAD_ENCODING}
  # Repeats the steps in batches, and names each resource that keeps growing.
  - &leaks {leaks: {rounds: 2}, reply: {leaked: {not: {contains: descriptors}}}}
cases:
  header:
    steps:
      - {as: unknown-set, ipc: {command: 0x7701}, reply: &unknown {status: UNKNOWN_COMMAND}}
      - {as: unknown-tracing-id, ipc: {command: 0x027F}, reply: *unknown}
      - {as: unknown-process-id, ipc: {command: 0x047F}, reply: *unknown}
      - {as: wrong-magic, ipc: {command: ProcessInfo, magic: DOTNET_IPC_V2}, reply: {status: UNKNOWN_MAGIC}}
      - {as: half-a-header, ipc: {command: ProcessInfo, send: 10}, reply: *bad}
      - *leaks
  collect-tracing:
    steps:
      # A buffer of 1 MB, the NetTrace format, and no providers.
      - {as: no-providers, ipc: {command: CollectTracing, payload: [{u32: 1}, {u32: 1}, {u32: 0}]}, reply: *bad}
      - *leaks

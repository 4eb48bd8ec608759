# CoreCLR and NativeAOT share this code. No upstream report was found for any of these.
format: 2
failures:
  - scenario: userevents/every-provider
    checks: &crash
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A user_events session with the provider * crashes the process at its first event.
    nature: defect
  - scenario: userevents/refused
    case: id-in-two-sets
    checks: *crash
    reason: A request with one event id in two tracepoint sets crashes the process, where the protocol promises an error.
    nature: defect
  - scenario: userevents/refused
    case: long-name
    checks: *crash
    reason: A tracepoint name that does not fit in the kernel's 512 bytes crashes the process.
    nature: defect
  - scenario: userevents/repeated-id
    case: [filter, set]
    checks: *crash
    reason: A user_events request that lists an event id twice in one filter or tracepoint set crashes the process.
    nature: defect
  - scenario: userevents/repeated-id
    case: streaming-filter
    checks:
      values: {values: {count: 0}}
    reason: A streaming session whose filter lists an event id twice starts, and gets none of that provider's events.
    nature: defect
  - scenario: userevents/cut-short
    versions: "<11"
    checks: *crash
    reason: CollectTracing5 reads as many event ids as the request claims, past its end, which crashes the process.
    nature: defect
  - scenario: userevents/cut-short
    versions: ">=11"
    checks:
      peak-below-250-mb: {values: {output: {matches: 'VmHWM:\s+[2-6]\d{5} kB\s*'}, wrong: output}}
    reason: CollectTracing5 allocates and clears 4 bytes for each event id that a request claims, up to 16 GiB, before it finds them missing.
    nature: defect
  - scenario: userevents/descriptors
    checks:
      connection: {values: {connection: open, wrong: connection}}
    reason: StopTracing leaves a user_events session's diagnostics connection open, so each session leaks a descriptor.
    nature: defect
  - scenario: userevents/descriptors
    checks:
      close-on-exec: {values: {CloseOnExec: "false", count: 2, wrong: CloseOnExec, mismatches: 2}}
    reason: The descriptor of user_events_data is not close-on-exec, so child processes inherit a file that only root can open.
    nature: defect
  - scenario: userevents/no-free-session
    checks:
      refusal: {values: {descriptor: open, wrong: descriptor}}
    reason: A user_events session that is refused because 64 are running leaks the descriptor of user_events_data.
    nature: defect
  - scenario: userevents/two-descriptors
    checks:
      stop: {values: {descriptor: open, wrong: descriptor}}
    reason: If a client passes two descriptors for a user_events session, the second is never closed.
    nature: defect
  - scenario: userevents/rundown
    checks:
      count: {values: {count: 0}}
    reason: A user_events session gets no rundown, although its request has a rundown keyword.
    nature: defect
  - scenario: userevents/native-events
    checks:
      no-metadata: {values: {HasMetadata: "true", count: 3, wrong: HasMetadata, mismatches: 1}}
    reason: The first instance of a native event on a tracepoint has metadata, which the protocol document says it never has.
    nature: defect

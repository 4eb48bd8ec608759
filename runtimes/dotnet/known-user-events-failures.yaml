# CoreCLR and NativeAOT share this code.
format: 2
failures:
  - scenario: userevents/every-provider
    checks: &crash
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: user-events-every-provider
  - scenario: userevents/refused
    case: id-in-two-sets
    checks: *crash
    finding: user-events-id-in-two-sets
  - scenario: userevents/refused
    case: long-name
    checks: *crash
    finding: user-events-long-name
  - scenario: userevents/repeated-id
    case: [filter, set]
    checks: *crash
    finding: repeated-event-id
  - scenario: userevents/repeated-id
    case: streaming-filter
    checks:
      values: {values: {count: 0}}
    finding: repeated-event-id
  - scenario: userevents/cut-short
    versions: "<11"
    checks: *crash
    finding: event-id-count-trusted
  - scenario: userevents/cut-short
    versions: ">=11"
    checks:
      peak-below-250-mb: {values: {output: {matches: 'VmHWM:\s+[2-6]\d{5} kB\s*'}, wrong: output}}
    finding: event-id-count-trusted
  - &race
    scenario: userevents/end-race
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [faulted, aborted], steps_done: {min: 1}}}
    finding: user-events-end-race
  - {<<: *race, scenario: userevents/under-writers}
  - scenario: userevents/metadata-after-drop
    case: by-the-kernel
    checks:
      values: {values: {count: 2, wrong: HasMetadata, HasMetadata: "false"}}
    finding: user-events-metadata-dropped
  - scenario: userevents/from-the-pause
    versions: "<11"
    checks:
      unregistered: {values: {Error: 2, wrong: Error, mismatches: 1}}
    finding: user-events-stays-registered
  - scenario: userevents/descriptors
    checks:
      connection: {values: {connection: open, wrong: connection}}
    finding: user-events-connection-leak
  - scenario: userevents/descriptors
    checks:
      close-on-exec: {values: {CloseOnExec: "false", count: 2, wrong: CloseOnExec, mismatches: 2}}
    finding: user-events-inherited
  - scenario: userevents/no-free-session
    checks:
      refusal: {values: {descriptor: open, wrong: descriptor}}
    finding: user-events-refusal-leak
  - scenario: userevents/two-descriptors
    checks:
      stop: {values: {descriptor: open, wrong: descriptor}}
    finding: user-events-second-descriptor
  - scenario: userevents/rundown
    checks:
      count: {values: {count: 0}}
    finding: user-events-rundown
  - scenario: userevents/native-events
    checks:
      no-metadata: {values: {HasMetadata: "true", count: 3, wrong: HasMetadata, mismatches: 1}}
    finding: user-events-native-metadata
  - scenario: userevents/discovery
    versions: "<10.0.11"
    checks:
      mappings: {kind: refused, values: {status: 1, message: "0\n"}}
    finding: no-ipc-mapping

# Each boundary lies between two builds that tools/matrix runs, or at the first of them that has the
# change. Each `finding` is described in ../findings.yaml.
format: 2
failures:
  # Configuration
  - &every-provider
    scenario: config/every-provider
    case: all
    checks:
      event-source: {values: {count: 0}}
    finding: every-provider
  - <<: *every-provider
    versions: ">=10"
    checks:
      native: {values: {count: 0}}
  - scenario: config/stackwalk
    case: one
    versions: "<10"
    checks:
      fields: {values: {$frames: 0, count: 2, wrong: $frames, mismatches: 2, distinct: 1}}
    finding: no-stacks
  - scenario: config/stackwalk
    case: one
    versions: ">=10"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: stack-walk-crash

  # Diagnostics commands
  - scenario: commands/no-payload
    case: dump
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: missing-payload
  - scenario: commands/nameless-variable
    versions: "<9"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: null-variable-name-crash

  # Diagnostics IPC
  - &refused-early
    scenario: ipc/zero-buffer
    versions: "<10"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: refused-request-crash
  - {<<: *refused-early, scenario: ipc/bad-collect-request}
  - scenario: ipc/refusals-leak
    case: collect-tracing
    versions: ">=9"
    os: Linux
    checks:
      leaks: {values: {leaked: {starts-with: descriptors}, wrong: leaked}}
    finding: refused-connection-leak
  - scenario: ipc/missing-payload
    case: [collect, set-variable]
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: missing-payload
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    checks:
      request: {values: {status: OK, wrong: status}}
    finding: missing-payload
  - scenario: ipc/stop-while-paused
    versions: "<11"
    checks:
      trace.framing: {kind: bad-trace, values: {count: 1, offset: 0}}
    finding: stop-while-paused
  - scenario: ipc/remove-variable
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: null-variable-value-crash

  # Payloads
  - scenario: payload/self-describing-bool
    checks:
      size: {values: {$size: 5, wrong: missing after, count: 1, mismatches: 1}}
      fields: {values: {$size: 5, wrong: missing after, count: 1, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    finding: self-describing-bool
  - scenario: payload/self-describing-decimal
    checks:
      size: {values: {$size: 12, wrong: missing after, count: 1, mismatches: 1}}
      fields: {values: {$size: 12, wrong: missing after, count: 1, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    finding: self-describing-decimal
  - scenario: payload/nested-object
    checks:
      names: {values: {count: 1, wrong: "missing point.label, missing point.x", mismatches: 2}}
    finding: object-parameter-name
  - scenario: payload/object-array
    checks:
      names: {values: {count: 1, wrong: "missing after, missing points, missing points.1.label, missing points.1.x", mismatches: 4}}
    finding: object-array-fields
  - scenario: payload/activity-nesting
    case: deep*
    versions: ">=10"
    checks:
      pairs: {values: {$activity: {starts-with: 11111112-1111-1111-111b-}, count: 30, depth: 30, wrong: "$activity, duplicate", mismatches: 6, distinct: 1}}
    finding: activity-ids

  # Runtime events
  - &no-events
    scenario: runtime/allocation-tick
    versions: "<9"
    checks:
      count: {values: {count: 0}}
      fields: {values: {count: 0}}
      large: {values: {count: 0}}
    finding: no-allocation-or-contention-events
  - <<: *no-events
    scenario: runtime/contention
    checks:
      order: {values: {count: 0}}
      count: {values: {count: 0}}
      one-lock: {values: {count: 0}}
      fields: {values: {count: 0}}
  - <<: *no-events
    scenario: runtime/contention-owner
    checks:
      values: {values: {count: 0}}
  - <<: *no-events
    scenario: runtime/contention-has-owner
    checks:
      fields: {values: {count: 0}}
  - scenario: runtime/heap-snapshot
    versions: "<10"
    checks:
      pairs: {values: {count: 0}}
      inside-the-collection: {values: {count: 0}}
      count: {values: {count: 0}}
      node-index: {values: {count: 0}}
      edge-index: {values: {count: 0}}
      nodes: {values: {count: 0}}
      edges: {values: {count: 0}}
      types: {values: {count: 0}}
    finding: no-heap-snapshots
  - scenario: runtime/heap-snapshot-number
    versions: ">=10"
    os: [Linux, macOS, FreeBSD]
    checks:
      numbered: {values: {count: 0}}
    finding: client-sequence-number
  - scenario: runtime/contention-owner
    versions: ">=9"
    checks:
      values: {values: {LockOwnerThreadID: {min: 2, max: 32}, count: 1, mismatches: 1}}
    finding: lock-owner

  # Runtime events in detail
  - <<: *no-events
    scenario: threading/contention-time
    checks:
      duration: {values: {count: 0}}
  - scenario: gc/heap-statistics
    checks:
      pinned-survivors: {values: {TotalPromotedSize4: 0, count: 1, wrong: TotalPromotedSize4, mismatches: 1}}
    finding: pinned-survivors
  - scenario: gc/pinning
    checks:
      fields: {values: {ObjectSize: {not: {min: 1234, max: 1266}}, wrong: ObjectSize, count: 1}}
    finding: pinned-object-size
  - scenario: eventsource/runtime-listener
    checks:
      exception: {values: {thread: 80, wrong: thread}}
    finding: listener-thread-id

  # Sampler
  - &no-knob
    scenario: sampler/rate-knob
    versions: ">=10 <10.0.11"
    checks:
      interval: {values: {header_ms: 1, ms: {min: 0.8, max: 40}}}
    finding: no-sampling-rate
  - {<<: *no-knob, scenario: sampler/rate-knob-decimal}
  - <<: *no-knob
    scenario: sampler/rate-knob-long
    checks:
      interval: {values: {header_ms: 1, ms: {min: 0.8, max: 40}}}
      count: {values: {count: {min: 6, max: 5000}}}
  - scenario: sampler/managed-sample-type
    versions: "<11"
    checks:
      managed: {values: {matching: 0}}
    finding: samples-external

  # Sessions
  - scenario: session/enabled-at-reply
    versions: ">=11"
    checks:
      count: {values: {count: {max: 1}}}
    finding: reply-before-enable
  - scenario: session/overflow
    case: thread-ends
    versions: ">=11"
    # The count is right if the streaming thread frees a buffer in time for the thread's last event.
    checks:
      count: {intermittent: true, values: {count: {min: 1000, max: 199999}}}
      trace: {intermittent: true, values: {lost: {max: 49999}, wrong: lost}}
    finding: exited-thread-loss-uncounted
  - scenario: session/filter-recomputed
    checks:
      after: {values: {level: 5, keywords: 0x3, wrong: "level, keywords"}}
    finding: stale-filter
  - scenario: session/keywordless-payloads
    versions: "<11"
    checks:
      boxed: {values: {count: 0}}
    finding: keywordless-boxed
  - &level-zero-loses
    scenario: session/level-zero-shared
    case: event-source
    checks:
      count: {values: {count: 0}}
    finding: level-zero-shared
  - {<<: *level-zero-loses, case: runtime, versions: ">=10"}
  - scenario: session/level-zero-runtime
    case: collection
    checks:
      appears: {values: {count: [0, 1], wrong: ["Count, no match", {missing: true}]}}
    finding: level-zero-gc
  - scenario: session/keywordless-described
    checks:
      count: {values: {count: 0}}
    finding: keywordless-self-describing
  - scenario: session/overflow-new-thread
    versions: "<11"
    checks:
      count: {values: {count: {min: 50000, max: 50951}, lost: {min: 25000, max: 49999}}}
    finding: new-thread-loss-uncounted
  - scenario: runtime/allocation-tick-shared
    checks:
      count: {values: {count: 0}}
    finding: allocation-ticks-replaced
  - scenario: shutdown/several-sessions
    versions: "<9"
    checks:
      trace.metadata: {kind: bad-trace, values: {count: {min: 1}, session: [first, second]}}
      trace.filter: {intermittent: true, values: {session: [first, second], count: {max: 3}}}
      count: {intermittent: true, values: {count: {max: 2}}}
      count-2: {intermittent: true, values: {count: {max: 2}}}
      count-3: {intermittent: true, values: {count: {max: 2}}}
    finding: junk-metadata-at-exit
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    finding: process-info-to-all

  # Side effects and live streams
  - &freed-under-writers
    scenario: session/vanished-under-writers
    versions: "<10.0.16"
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [faulted, aborted]}}
      deadline: {intermittent: true, kind: hang, values: {steps_done: {min: 1}}}
    finding: session-freed-under-writers
  - {<<: *freed-under-writers, scenario: effects/abandoned-session, case: writing}
  - scenario: effects/abandoned-session
    case: idle
    checks:
      callbacks: {values: {enabled: true, wrong: enabled}}
    finding: abandoned-session
  - &no-snapshot
    scenario: effects/heap-snapshot
    versions: "<10"
    checks:
      count: {values: {count: 0}}
    finding: no-heap-snapshots
  - <<: *no-snapshot
    scenario: live/heap-snapshot
    checks:
      wait: {values: {count: 0}}
  - <<: *no-snapshot
    scenario: runtime/heap-snapshot-roots
    checks:
      roots: {values: {count: 0}}
      types: {values: {count: 0}}
  - scenario: effects/heap-snapshot
    case: with-a-visitor
    versions: ">=10"
    checks:
      count: {values: {count: 2}}
    finding: snapshot-extra-gcs
  - scenario: live/burst
    checks:
      usable: {values: {count: {min: 1, max: 39}}}
    finding: sorted-flag

  # Shutdown
  - scenario: shutdown/unhandled-exception
    checks:
      count: {values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    # It can die in the middle of a block, or between two.
    finding: unhandled-exception
  - &sigterm
    scenario: shutdown/sigterm
    checks:
      count: {values: {count: 0}}
      count-2: {intermittent: true, values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    finding: sigterm
  - <<: *sigterm
    scenario: shutdown/socket-removed
    case: sigterm
    checks:
      afterwards: {values: {count: 1, wrong: count}}
  - scenario: witness/tasks
    checks:
      yield: {values: {count: 0}}
      yield-ends: {values: {count: 0}}
    finding: yield-not-reported
  - scenario: witness/environment
    checks:
      added: {values: {wrong: missing env.EPCONFORM_ADDED}}
      changed: {values: {env.EPCONFORM_CHANGED: before}}
      removed: {values: {env.EPCONFORM_REMOVED: before}}
    finding: process-environment

  # Lifecycles and leaks
  - &listener-to-all
    scenario: lifecycle/listen-to-all
    checks:
      process: {kind: crash, values: {crash: aborted, steps_done: 2}}
    finding: listen-to-all
  - <<: *listener-to-all
    scenario: lifecycle/metrics-after-listener
  - scenario: lifecycle/leaks
    case: sessions
    checks:
      leaks: {values: {leaked: native-memory, wrong: leaked}}
    finding: session-leak
  - scenario: gc/dependent-handles
    when: [gc.server]
    versions: "<11"
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    finding: server-gc-snapshot-crash
  - scenario: live/heap-snapshot
    when: [gc.server]
    versions: "<11"
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    finding: server-gc-snapshot-crash
  - scenario: runtime/heap-snapshot
    when: [gc.server]
    versions: "<11"
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    finding: server-gc-snapshot-crash
  - scenario: runtime/heap-snapshot-roots
    when: [gc.server]
    versions: "<11"
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    finding: server-gc-snapshot-crash
  - scenario: "*"
    versions: "<9"
    checks:
      semantic.gc-times: {values: {event: GCGlobalHeapHistory, field: Time}}
    finding: gc-phase-time
  - scenario: lifecycle/inherited-files
    case: trace-file
    checks:
      inherited: {values: {result: {matches: '[^,]*/open\.nettrace'}, wrong: result}}
    finding: files-inherited
  - scenario: lifecycle/leaks
    case: process-info
    checks:
      leaks: {values: {leaked: native-memory, wrong: leaked}}
    finding: process-info-leak

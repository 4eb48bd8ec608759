# Each boundary lies between two builds that tools/matrix runs, or at the first of them that has the
# change. An entry with no link has no report that we could find.
format: 2
failures:
  # Configuration
  - &every-provider
    scenario: config/every-provider
    case: all
    checks:
      event-source: {values: {count: 0}}
    reason: The name * enables a provider without telling it, so most of its events stay off.
    nature: defect
  - <<: *every-provider
    versions: ">=10"
    checks:
      native: {values: {count: 0}}
  - scenario: config/stackwalk
    case: one
    versions: "<10"
    checks:
      fields: {values: {$frames: 0, count: 2, wrong: $frames, mismatches: 2, distinct: 1}}
    reason: The runtime cannot walk stacks for events yet.
    nature: by-design
  - scenario: config/stackwalk
    case: one
    versions: ">=10"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: With stacks switched on, the first EventSource event crashes the process.
    nature: defect

  # Diagnostics commands
  - scenario: commands/no-payload
    case: dump
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A command with no payload at all crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: commands/nameless-variable
    versions: "<9"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: SetEnvironmentVariable with a null name crashes the process.
    nature: defect

  # Diagnostics IPC
  - &refused-early
    scenario: ipc/zero-buffer
    versions: "<10"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A request that is refused before its provider list has been read crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/101764
  - {<<: *refused-early, scenario: ipc/bad-collect-request}
  - scenario: ipc/missing-payload
    case: [collect, set-variable]
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A command with no payload at all crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    checks:
      request: {values: {status: OK, wrong: status}}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: ipc/stop-while-paused
    versions: "<11"
    checks:
      trace.framing: {kind: bad-trace, values: {count: 1, offset: 0}}
    reason: Streaming starts only after the pause, so a session that stops in it sends nothing.
    nature: defect
  - scenario: ipc/remove-variable
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: SetEnvironmentVariable with a null value crashes the process.
    nature: defect

  # Payloads
  - scenario: payload/self-describing-bool
    checks:
      size: {values: {$size: 5, wrong: missing after, count: 1, mismatches: 1}}
      fields: {values: {$size: 5, wrong: missing after, count: 1, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    reason: A boolean takes one byte where its metadata promises four.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: payload/self-describing-decimal
    checks:
      size: {values: {$size: 12, wrong: missing after, count: 1, mismatches: 1}}
      fields: {values: {$size: 12, wrong: missing after, count: 1, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    reason: A decimal is written as an 8-byte double.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: payload/nested-object
    checks:
      names: {values: {count: 1, wrong: "missing point.label, missing point.x", mismatches: 2}}
    reason: The metadata of an object parameter lacks its name.
    nature: by-design
  - scenario: payload/object-array
    checks:
      names: {values: {count: 1, wrong: "missing after, missing points, missing points.1.label, missing points.1.x", mismatches: 4}}
    reason: An event with an array of objects has no fields in its metadata.
    nature: by-design
  - scenario: payload/activity-nesting
    case: deep*
    versions: ">=10"
    checks:
      pairs: {values: {$activity: {starts-with: 11111112-1111-1111-111b-}, count: 30, depth: 30, wrong: "$activity, duplicate", mismatches: 6, distinct: 1}}
    reason: Activities whose path no longer fits in an id all get the same one.
    nature: defect

  # Runtime events
  - &no-events
    scenario: runtime/allocation-tick
    versions: "<9"
    checks:
      count: {values: {count: 0}}
      fields: {values: {count: 0}}
      large: {values: {count: 0}}
    reason: The runtime does not write these events yet.
    nature: by-design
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
  - <<: *no-events
    scenario: runtime/heap-snapshot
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
  - scenario: runtime/heap-snapshot-number
    versions: ">=10"
    os: [Linux, macOS, FreeBSD]
    checks:
      numbered: {values: {count: 0}}
    reason: The argument is read only on Windows.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102572
  - scenario: runtime/contention-owner
    versions: ">=9"
    checks:
      values: {values: {LockOwnerThreadID: {min: 2, max: 32}, count: 1, mismatches: 1}}
    reason: LockOwnerThreadID is the managed thread id, not the system's.
    nature: defect

  # Runtime events in detail
  - <<: *no-events
    scenario: threading/contention-time
    checks:
      duration: {values: {count: 0}}
  - scenario: gc/heap-statistics
    checks:
      pinned-survivors: {values: {TotalPromotedSize4: 0, count: 1, wrong: TotalPromotedSize4, mismatches: 1}}
    reason: The survivors of the pinned object heap are never counted.
    nature: defect
  - scenario: gc/pinning
    checks:
      fields: {values: {ObjectSize: {not: {min: 1234, max: 1266}}, wrong: ObjectSize, count: 1}}
    reason: The size of a pinned array of 1258 bytes is junk, such as 0x18000000 or 0xC0000000.
    nature: defect
  - scenario: eventsource/runtime-listener
    checks:
      exception: {values: {thread: 80, wrong: thread}}
    reason: A listener is given the event's id as the id of its thread.
    nature: defect

  # Sampler
  - &no-knob
    scenario: sampler/rate-knob
    versions: ">=10 <10.0.11"
    checks:
      interval: {values: {header_ms: 1, ms: {min: 0.8, max: 40}}}
    reason: The sampling-rate knob does not exist yet.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/128843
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
    reason: Every sample is typed External.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/123996

  # Sessions
  - scenario: session/enabled-at-reply
    versions: ">=11"
    checks:
      count: {values: {count: {max: 1}}}
    reason: CollectTracing is answered before the providers are on, so the next events are lost.
    nature: defect
  - scenario: session/overflow
    case: thread-ends
    versions: ">=11"
    # The count is right if the streaming thread frees a buffer in time for the thread's last event.
    checks:
      count: {intermittent: true, values: {count: {min: 1000, max: 199999}}}
      trace: {intermittent: true, values: {lost: {max: 49999}, wrong: lost}}
    reason: The last events that a thread lost before it ended are not counted as lost.
    nature: defect
  - scenario: session/filter-recomputed
    checks:
      after: {values: {level: 5, keywords: 0x3, wrong: "level, keywords"}}
    reason: An EventSource keeps the filter of a session that has stopped.
    nature: defect
  - scenario: session/keywordless-payloads
    versions: "<11"
    checks:
      boxed: {values: {count: 0}}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/130525
  - &level-zero-loses
    scenario: session/level-zero-shared
    case: event-source
    checks:
      count: {values: {count: 0}}
    reason: A provider takes the highest number among its sessions' levels, so level 0 loses to any other.
    nature: defect
  - {<<: *level-zero-loses, case: runtime, versions: ">=10"}
  - scenario: session/level-zero-runtime
    case: collection
    checks:
      appears: {values: {count: [0, 1], wrong: ["Count, no match", {missing: true}]}}
    reason: The collector reads level 0 as no events.
    nature: defect
  - scenario: session/keywordless-described
    checks:
      count: {values: {count: 0}}
    reason: A self-describing event with no keywords is dropped unless the session has a reserved keyword.
    nature: defect
  - scenario: session/overflow-new-thread
    versions: "<11"
    checks:
      count: {values: {count: {min: 50000, max: 50951}, lost: {min: 25000, max: 49999}}}
    reason: A thread that never gets a buffer has its lost events left out of the count.
    nature: defect
  - scenario: runtime/allocation-tick-shared
    checks:
      count: {values: {count: 0}}
    reason: While any session samples allocations, no session gets allocation ticks.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/100356
  - scenario: shutdown/several-sessions
    versions: "<9"
    checks:
      trace.metadata: {kind: bad-trace, values: {count: {min: 1}, session: [first, second]}}
      trace.filter: {intermittent: true, values: {session: [first, second], count: {max: 3}}}
      count: {intermittent: true, values: {count: {max: 2}}}
      count-2: {intermittent: true, values: {count: {max: 2}}}
      count-3: {intermittent: true, values: {count: {max: 2}}}
    reason: With three sessions open at exit, the two on the socket get junk for a provider's metadata.
    nature: defect
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    nature: defect
    reason: The ProcessInfo event of a session that stops is written to every open session.

  # Side effects and live streams
  - &freed-under-writers
    scenario: session/vanished-under-writers
    versions: "<10.0.16"
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [faulted, aborted]}}
      deadline: {intermittent: true, kind: hang, values: {steps_done: {min: 1}}}
    reason: A session is freed without waiting for the threads that write to it, which then crash or hang.
    nature: defect
  - {<<: *freed-under-writers, scenario: effects/abandoned-session, case: writing}
  - scenario: effects/abandoned-session
    case: idle
    checks:
      callbacks: {values: {enabled: true, wrong: enabled}}
    reason: A client that has gone is noticed only when there is an event to send.
    nature: defect
  - &no-snapshot
    scenario: effects/heap-snapshot
    versions: "<10"
    checks:
      count: {values: {count: 0}}
    reason: The heap-snapshot keyword causes no collection yet.
    nature: by-design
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
    reason: While a heap snapshot's session is open, other sessions cause collections too.
    nature: defect
    link: https://github.com/dotnet/coreclr/issues/25069
  - scenario: live/burst
    checks:
      usable: {values: {count: {min: 1, max: 39}}}
    reason: Only the first event of a thread's run is marked as sorted, so a reader holds the rest back.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/76704

  # Shutdown
  - scenario: shutdown/unhandled-exception
    checks:
      count: {values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    # It can die in the middle of a block, or between two.
    reason: The process aborts without finishing its traces.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/49080
  - &sigterm
    scenario: shutdown/sigterm
    checks:
      count: {values: {count: 0}}
      count-2: {intermittent: true, values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    reason: The runtime does not handle SIGTERM by default, so it ends the process at once.
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/115494
  - <<: *sigterm
    scenario: shutdown/socket-removed
    case: sigterm
    checks:
      afterwards: {values: {count: 1, wrong: count}}
  - scenario: witness/environment
    checks:
      added: {values: {wrong: missing env.EPCONFORM_ADDED}}
      changed: {values: {env.EPCONFORM_CHANGED: before}}
      removed: {values: {env.EPCONFORM_REMOVED: before}}
    reason: ProcessEnvironment sends the native environment, and the program's changes go to a managed copy.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/51019

  # Lifecycles and leaks
  - &listener-to-all
    scenario: lifecycle/listen-to-all
    checks:
      process: {kind: crash, values: {crash: aborted, steps_done: 2}}
    reason: The process aborts, with no message, when an EventListener enables every keyword of every source at level 4.
    nature: defect
  - <<: *listener-to-all
    scenario: lifecycle/metrics-after-listener
  - scenario: lifecycle/leaks
    case: sessions
    checks:
      leaks: {values: {leaked: native-memory, wrong: leaked}}
    reason: Each session that starts and stops leaves about 250 bytes of native memory behind.
    nature: defect
  - scenario: gc/dependent-handles
    when: [gc.server]
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    reason: Under Server GC, starting a session that takes a heap snapshot can crash the process with SIGSEGV.
    nature: defect
  - scenario: live/heap-snapshot
    when: [gc.server]
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    reason: Under Server GC, starting a session that takes a heap snapshot can crash the process with SIGSEGV.
    nature: defect
  - scenario: runtime/heap-snapshot
    when: [gc.server]
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    reason: Under Server GC, starting a session that takes a heap snapshot can crash the process with SIGSEGV.
    nature: defect
  - scenario: runtime/heap-snapshot-roots
    when: [gc.server]
    checks:
      process: {kind: crash, values: {signal: SIGSEGV}}
    reason: Under Server GC, starting a session that takes a heap snapshot can crash the process with SIGSEGV.
    nature: defect

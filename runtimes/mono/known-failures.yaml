format: 2
failures:
  # The end of the process
  - &unfinished
    scenario: shutdown/several-sessions
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1, session: [file, first, second]}}
    finding: no-end-marker
  - <<: *unfinished
    scenario: shutdown/exit
    case: "main-thread.*"
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: config/default-providers
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: config/streaming-on
    case: one
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: eventsource/one-enable
    case: startup
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: rundown/contents
    case: startup
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: session/late-provider
    case: startup
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
  - <<: *unfinished
    scenario: session/process-info-event
    case: startup
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
      trace: {values: {ended: false, wrong: ended}}
  - scenario: shutdown/return
    checks:
      count: {values: {count: 0}}
      count-2: {values: {count: 0}}
      trace.end-marker: {kind: bad-trace, values: {count: 1}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
    finding: exit-status-loses-events

  # The diagnostics port
  - scenario: session/after-vanished-client
    versions: "<11"
    checks:
      values: {values: {count: 0}}
    finding: session-after-failed-write
  - &one-try
    scenario: ipc/late-listener
    checks:
      deadline: {kind: hang, values: {steps_done: 2}}
    finding: port-never-reconnects
  - <<: *one-try
    scenario: ipc/reconnect
    checks:
      deadline: {kind: hang, values: {steps_done: 4}}
  - scenario: ipc/process-info
    checks:
      entry: {values: {entry-assembly: "", wrong: entry-assembly}}
    finding: no-entry-assembly
  - scenario: ipc/remove-variable
    checks:
      getenv: {values: {set: true, wrong: set}}
    finding: null-variable-value-empty
  - scenario: ipc/missing-payload
    case: set-variable
    versions: "<11"
    checks:
      request: {values: {status: FAIL, wrong: status}}
    finding: missing-payload

  # Events
  - scenario: sampler/inline-rate
    versions: ">=11"
    checks:
      count: {values: {count: {min: 101}}}
    finding: inline-sampling-rate
  - scenario: monoprofiler/class-module
    checks:
      pairs: {values: {ModuleID: {not: 0x0}, wrong: "ModuleID, differs from start", mismatches: 2}}
    finding: class-module-id
  - scenario: monoprofiler/jit-failed
    checks:
      count: {values: {count: 0}}
      pairs: {values: {wrong: "MethodID, MethodToken, differs from start, no stop", MethodToken: 0, mismatches: {max: 20}}}
    finding: jit-failed
  - scenario: monoprofiler/catching-method
    checks:
      values: {values: {found: "[MethodEnter, MethodExceptionLeave, MethodLeave]"}}
    finding: catching-method-leaves-twice
  - scenario: monoprofiler/load-order
    case: assembly-id
    checks:
      count: {values: {count: 2}}
    finding: module-assembly-id
  - scenario: "*"
    checks:
      semantic.loader-ids: {values: {event: [ModuleLoad, DomainModuleLoad], field: AssemblyID, most: 0}}
    finding: module-assembly-id
  - scenario: "*"
    checks:
      semantic.runtime-version: {values: {event: {starts-with: RuntimeInformation}, field: VMMinorVersion, least: {min: 5}}}
    finding: minor-version
  - scenario: runtime/exception-address
    checks:
      in-the-thrower: {values: {count: 1}}
    finding: exception-address-stack
  - scenario: runtime/exception-catch-address
    checks:
      fields: {values: {EntryEIP.$method: "?", count: 1, wrong: EntryEIP.$method, mismatches: 1}}
    finding: catch-address-zero
  - scenario: rundown/runtime-information
    case: mono
    checks:
      minor-version: {values: {VMMinorVersion: {min: 10}, count: 1, wrong: VMMinorVersion}}
    finding: minor-version
  - scenario: rundown/runtime-information
    case: mono
    checks:
      fields: {values: {RuntimeDllPath: "", count: 1, wrong: RuntimeDllPath, mismatches: 1}}
    finding: browser-runtime-path
  - scenario: eventsource/wide-activities
    checks:
      paths: {values: {$activity-path: 00001011-0000-0000-0000-000094a99d59, count: 7, mismatches: 7, distinct: 6}}
    finding: browser-activity-checksum

  # In code that Mono shares with CoreCLR
  - scenario: config/every-provider
    case: all
    checks:
      native: {values: {count: 0}}
      event-source: {values: {count: 0}}
    finding: every-provider
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    checks:
      request: {values: {status: OK, wrong: status}}
    finding: missing-payload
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
    case: deep
    checks:
      pairs: {values: {$activity: {starts-with: 11111112-1111-1111-111b-}, count: 30, depth: 30, wrong: "$activity, duplicate", mismatches: 6, distinct: 1}}
    finding: activity-ids
  - scenario: session/filter-recomputed
    checks:
      after: {values: {level: 5, keywords: 0x3, wrong: "level, keywords"}}
    finding: stale-filter
  - scenario: session/keywordless-payloads
    versions: "<11"
    checks:
      boxed: {values: {count: 0}}
    finding: keywordless-boxed
  - scenario: effects/abandoned-session
    case: idle
    checks:
      callbacks: {values: {enabled: true, wrong: enabled}}
    finding: abandoned-session
  - scenario: live/burst
    checks:
      usable: {values: {count: {min: 1, max: 39}}}
    finding: sorted-flag

  # Filters
  - scenario: session/level-zero-shared
    case: event-source
    checks:
      count: {values: {count: 0}}
    finding: level-zero-shared
  - scenario: session/keywordless-described
    checks:
      count: {values: {count: 0}}
    finding: keywordless-self-describing
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    finding: process-info-to-all
  - scenario: witness/environment
    checks:
      added: {values: {wrong: missing env.EPCONFORM_ADDED}}
      changed: {values: {env.EPCONFORM_CHANGED: before}}
      removed: {values: {env.EPCONFORM_REMOVED: before}}
    finding: process-environment

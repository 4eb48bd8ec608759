# Each boundary lies between two builds that tools/matrix runs, or at the first of them that has the
# change. Each `finding` is described in ../findings.yaml.
format: 2
failures:
  # Binder
  - scenario: binder/version-mismatch-result
    checks:
      result: {values: {Result: MismatchedAssemblyName, count: 1, wrong: Result, mismatches: 1}}
    finding: binder-result

  # Configuration
  - scenario: config/every-provider
    case: all
    checks:
      native: {values: {count: 0}}
      event-source: {values: {count: 0}}
    finding: every-provider
  - scenario: config/output-path
    case: missing-folder
    versions: "<7"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: output-path-crash
  - &comma
    scenario: config/provider-arguments
    versions: "<7"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: config-comma-crash
  - {<<: *comma, scenario: config/provider-grammar, case: second-entry}
  - {<<: *comma, scenario: metrics/from-start-up, case: startup}
  - {<<: *comma, scenario: session/late-provider, case: startup}
  - scenario: config/processor-numbers
    case: set
    os: Windows
    checks:
      fields: {intermittent: true, values: {$processor: {min: 10000}, wrong: $processor}}
    finding: processor-numbers

  # Diagnostics commands
  - scenario: commands/cut-short
    versions: "<11"
    checks:
      client-data: {values: {status: 0x8007007e, wrong: status}}
    finding: missing-payload
  - scenario: commands/no-payload
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    finding: missing-payload
  - scenario: commands/dump-refused
    versions: "<7"
    checks:
      unknown-type: {values: {status: 0x00000000, wrong: status}}
    finding: dump-error-zero
  - scenario: commands/dump
    case: first
    os: Windows
    checks:
      request: {values: {status: FAIL}}
    finding: dump-path-space
  - scenario: commands/dump-refused
    os: Windows
    when: [ipc.dumps, ipc.dump-3]
    checks:
      missing-folder: {values: {message: "", wrong: message}}
    finding: dump-error-message
  - scenario: commands/dump-while-paused
    os: Linux
    checks:
      core: {values: {count: 0, wrong: count}}
    finding: dump-while-paused
  - scenario: commands/jitdump
    case: knob
    versions: ">=10 <10.0.13"
    checks:
      records: {values: {left-over: {min: 1}, wrong: left-over}}
      method: {values: {text: {starts-with: DTiJ}, wrong: text}}
    finding: jitdump-truncated
  - &both-files
    scenario: commands/perf-map-knob
    case: jitdump
    versions: ["<6.0.20", ">=7 <7.0.10"]
    checks:
      map: {values: {count: 1, wrong: count}}
    finding: perf-map-both-files
  - <<: *both-files
    case: map
    checks:
      jitdump: {values: {count: 1, wrong: count}}
  - scenario: commands/perf-map-while-paused
    versions: "<10.0.11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 1}}
    finding: perf-map-while-paused
  - scenario: commands/process-info-while-paused
    os: [Linux, macOS]
    checks:
      command-line: {values: {command-line.expected: {matches: '.*/dotnet"?'}, command-line: {path: epconform-agent.dll}}}
    finding: command-line-while-paused
  - scenario: commands/process-info-while-paused
    versions: "<8"
    checks:
      entry-assembly: {values: {entry-assembly.expected: "", entry-assembly: epconform-agent}}
    finding: entry-assembly-while-paused
  - scenario: commands/startup-hook-fails
    versions: ">=9 <11"
    os: [Linux, macOS, FreeBSD]
    checks:
      process: {kind: crash, values: {signal: SIGABRT, steps_done: 0}}
    finding: startup-hook-aborts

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
  # 8.0.6 fails and 8.0.14 passes. The fix was backported in June 2024, which makes it 8.0.7.
  - &cut-text
    scenario: exceptions/handlers
    versions: ">=8 <8.0.7"
    os: [Linux, macOS]
    checks:
      methods: {values: {MethodName: {ends-with: "::CleanU()"}, count: 3, mismatches: 1}}
    finding: truncated-text
  - <<: *cut-text
    scenario: jit/interop-stubs
    checks:
      delegate: {values: {StubMethodILCode: {starts-with: "// Code size"}, wrong: StubMethodILCode, count: 1}}
  - <<: *cut-text
    scenario: witness/perf-map
    checks:
      load: &cut-name {values: {MethodName: Run, wrong: MethodName, mismatches: 1}}
      rundown: *cut-name
  - scenario: witness/gc-api
    versions: "<6.0.16"
    checks:
      statistics: {values: {wrong: "GenerationSize0, GenerationSize1, GenerationSize2, GenerationSize3, GenerationSize4", mismatches: 10}}
      generations: {values: {wrong: "SizeAfter, SizeBefore", mismatches: 20}}
    finding: memory-info-adds-up
  - scenario: runtime/exception-address
    versions: "<9"
    arch: [x64, arm64]
    checks:
      in-the-thrower: {values: {count: 1}}
    finding: exception-address-caller
  - scenario: runtime/exception-address
    versions: ">=9"
    checks:
      values: {values: {ExceptionEIP: 0x0, count: 1, wrong: ExceptionEIP, mismatches: 1}}
    finding: exception-address-zero
  - scenario: runtime/contention-owner
    versions: ">=11"
    checks:
      values: {values: {LockOwnerThreadID: {min: 2, max: 32}, count: 1, mismatches: 1}}
    finding: lock-owner
  - scenario: runtime/heap-snapshot-again
    case: watched
    checks:
      second: {values: {count: 0}}
    finding: snapshot-type-names
  - &unnumbered
    scenario: runtime/heap-snapshot-number
    os: [Linux, macOS, FreeBSD]
    checks:
      numbered: {values: {count: 0}}
    finding: client-sequence-number
  - {<<: *unnumbered, os: Windows, versions: "<10"}
  - scenario: runtime/jit-informational
    checks:
      count: {values: {count: 0}}
    finding: method-load-level

  # Runtime events in detail
  - scenario: exceptions/flags
    versions: ">=9"
    checks:
      again: {values: {found: "[CLSCompliant]"}}
    finding: rethrow
  - scenario: gc/heap-statistics
    checks:
      pinned-survivors: {values: {TotalPromotedSize4: 0, count: 1, wrong: TotalPromotedSize4, mismatches: 1}}
    finding: pinned-survivors
  - scenario: gc/segments
    versions: "<9"
    unless: gc.segments
    checks:
      given-back: {values: {Address: {not: 0x0}, count: 1, wrong: "Address, no match", mismatches: 1}}
      freed: {values: {count: 0}}
    finding: region-not-freed
  - scenario: jit/tiering-settings
    versions: ">=10"
    checks:
      settings: {values: {count: 0}}
    finding: tiering-settings
  - scenario: jit/tiers
    versions: "<7"
    checks:
      maps: {values: {MethodID: {not: 0x0}, count: 1, wrong: "MethodID, no match", mismatches: 1}}
    finding: il-map-rejit-id

  # Sampler
  - &no-knob
    scenario: sampler/rate-knob
    versions: "<10.0.11"
    checks:
      interval: {values: {header_ms: 1, ms: {min: 0.8, max: 40}}}
    finding: no-sampling-rate
  - {<<: *no-knob, scenario: sampler/rate-knob-decimal}
  - <<: *no-knob
    scenario: sampler/rate-knob-long
    checks:
      interval: {values: {header_ms: 1, ms: {min: 0.8, max: 40}}}
      count: {values: {count: {min: 6, max: 5000}}}
  - scenario: sampler/rate-knob-decimal
    versions: ">=10.0.11 <10.0.16"
    checks:
      interval: {values: {header_ms: 80, ms: {min: 64, max: 122}}}
    finding: sampling-rate-hexadecimal
  - scenario: sampler/rate-knob-long
    versions: ">=10.0.11"
    os: [Linux, macOS, FreeBSD]
    checks:
      interval: {values: {header_ms: [1000, 4096], ms: {max: 0.9}}}
      count: {values: {count: {min: 6}}}
      trace.loss: {intermittent: true, values: {lost: {min: 1}, session: main}}
    finding: sampler-spins
  - scenario: sampler/managed-sample-type
    versions: ">=9 <10.0.11"
    checks:
      managed: {values: {percent: {max: 10}}}
    finding: samples-external

  # Sessions
  - scenario: session/enabled-at-reply
    versions: ">=11"
    checks:
      count: {values: {count: {max: 1}}}
    finding: reply-before-enable
  - scenario: session/level-zero-shared
    checks:
      count: {values: {count: 0}}
    finding: level-zero-shared
  - scenario: session/level-zero-runtime
    case: collection
    checks:
      appears: {values: {count: [0, 1], wrong: ["Count, no match", {missing: true}]}}
    finding: level-zero-gc
  - scenario: session/level-zero-runtime
    case: exception
    versions: "<8"
    checks:
      count: {values: {count: 0}}
    finding: level-zero-runtime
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
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    finding: process-info-to-all
  - scenario: session/overflow
    case: thread-ends
    versions: ">=11"
    # The count is right if the streaming thread frees a buffer in time for the thread's last event.
    checks:
      count: {intermittent: true, values: {count: {min: 1000, max: 199999}}}
      trace: {intermittent: true, values: {lost: {max: 49999}, wrong: lost}}
    finding: exited-thread-loss-uncounted
  - scenario: lifecycle/inherited-files
    versions: ">=11"
    checks:
      inherited: {values: {result: {matches: '[^,]*/(open\.nettrace|perf-\d+\.map)'}, wrong: result}}
    finding: files-inherited
  - &verbose-stays
    scenario: lifecycle/bystanders
    case: verbose
    checks:
      nothing-new: {values: {$name: MethodLoadVerbose, mismatches: {max: 2}}}
    finding: stale-filter
  - <<: *verbose-stays
    case: rundown
    versions: "<8"
    finding: rundown-raises-level
  - scenario: session/filter-recomputed
    checks:
      after: {values: {level: 5, keywords: 0x3, wrong: "level, keywords"}}
    finding: stale-filter
  - scenario: session/callbacks
    versions: "<8"
    checks:
      one-open: {values: {enables: 5, disables: 0, wrong: "enables, disables"}}
      after: {values: {enables: 5, disables: 1, wrong: "enables, disables"}}
    finding: stop-reported-as-enable
  - scenario: session/levels
    versions: "7"
    checks:
      values: {values: {$name: Always, count: 1, wrong: "$name, too few", mismatches: 2, distinct: 1, item.min: 1, item.max: 2}}
    finding: level-zero-event-source
  - scenario: session/keywordless-payloads
    versions: "<11"
    checks:
      boxed: {values: {count: 0}}
    finding: keywordless-boxed
  - &keywordless
    scenario: session/keywordless-payloads
    versions: "<7"
    checks:
      typed: {values: {count: 0}}
    finding: keywordless-events
  - <<: *keywordless
    scenario: session/keywords
    checks:
      values: {values: {count: 0}}
      values-2: {values: {found: "[Red, Yellow]"}}
      values-3: {values: {found: "[Green, Yellow]"}}
      values-4: {values: {$name: High, count: 1, wrong: "$name, too few", mismatches: 2, distinct: 1, item.min: 1, item.max: 2}}
  - <<: *keywordless
    scenario: session/levels
    checks:
      values: {values: {count: 0}}
      values-2: {values: {count: 0}}
      values-3: {values: {count: 0}}
      values-4: {values: {count: 0}}
      values-5: {values: {count: 0}}
      values-6: {values: {count: 0}}
  - <<: *keywordless
    scenario: session/filter-recomputed
    checks:
      values: {values: {count: 0}}
  - <<: *keywordless
    scenario: session/late-provider
    case: ipc
    checks:
      values: {values: {count: 0}}
  - <<: *keywordless
    scenario: session/sequence-numbers
    checks:
      count: {values: {count: 0}}
      increasing: {values: {count: 0}}
  - <<: *keywordless
    scenario: config/provider-grammar
    case: [keywords-with*, keywords-junk-is-none, level-omitted-is-5, name-alone, trailing-comma]
    checks:
      values: {values: {count: [0, 2, 1], $name: [{missing: true}, Green, High, Red], found: [{missing: true}, "[Green, Yellow]", "[Red, Yellow]"], wrong: [{missing: true}, "$name, too few"], mismatches: [{missing: true}, 3, 2], distinct: [{missing: true}, 2, 1], item.min: [{missing: true}, 1], item.max: [{missing: true}, 3, 2], $name.min: [{missing: true}, Green, Red], $name.max: [{missing: true}, Yellow]}}

  # Side effects and live streams
  - scenario: effects/abandoned-session
    case: idle
    checks:
      callbacks: {values: {enabled: true, wrong: enabled}}
    finding: abandoned-session
  - scenario: effects/heap-snapshot
    case: alone
    versions: "<10"
    checks:
      count: {values: {count: 2}}
    finding: snapshot-stop-gc
  - scenario: effects/heap-snapshot
    case: with-a-visitor
    checks:
      count: {values: {count: [2, 4]}}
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
  - scenario: shutdown/sigterm
    versions: ">=10"
    checks:
      count: {values: {count: 0}}
      count-2: {values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    finding: sigterm
  - scenario: shutdown/socket-removed
    case: sigterm
    versions: ">=10"
    checks:
      afterwards: {values: {count: 1, wrong: count}}
    finding: sigterm

  # Lifecycles
  - scenario: lifecycle/dump-cannot-start
    versions: ">=7 <10.0.15"
    checks:
      socket: {values: {count: 0, wrong: count}}
    finding: dump-removes-socket

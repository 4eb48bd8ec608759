# Each boundary lies between two builds that tools/matrix runs, or at the first of them that has the
# change. An entry with no link has no report that we could find.
format: 2
failures:
  # Binder
  - scenario: binder/version-mismatch-result
    checks:
      result: {values: {Result: MismatchedAssemblyName, count: 1, wrong: Result, mismatches: 1}}
    reason: The runtime and its manifest have results 2 and 3 the other way round.
    nature: defect

  # Configuration
  - scenario: config/every-provider
    case: all
    checks:
      native: {values: {count: 0}}
      event-source: {values: {count: 0}}
    reason: The name * enables a provider without telling it, so most of its events stay off.
    nature: defect
  - scenario: config/output-path
    case: missing-folder
    versions: "<7"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: An output path that cannot be created crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/70764
  - &comma
    scenario: config/provider-arguments
    versions: "<7"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A comma straight after a level or arguments in EventPipeConfig crashes the process.
    nature: defect
  - {<<: *comma, scenario: config/provider-grammar, case: second-entry}
  - {<<: *comma, scenario: metrics/from-start-up, case: startup}
  - {<<: *comma, scenario: session/late-provider, case: startup}
  - scenario: config/processor-numbers
    case: set
    os: Windows
    checks:
      fields: {intermittent: true, values: {$processor: {min: 10000}, wrong: $processor}}
    reason: The table of processor groups is never filled, so the numbers come from uninitialized memory.
    nature: defect

  # Diagnostics commands
  - scenario: commands/cut-short
    versions: "<11"
    checks:
      client-data: {values: {status: 0x8007007e, wrong: status}}
    reason: The length of a profiler's client data is not held against the request's.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: commands/no-payload
    versions: "<11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 0}}
    reason: A command with no payload at all crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: commands/dump-refused
    versions: "<7"
    checks:
      unknown-type: {values: {status: 0x00000000, wrong: status}}
    reason: A dump that fails has the error code 0.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/54521
  - scenario: commands/dump
    case: first
    os: Windows
    checks:
      request: {values: {status: FAIL}}
    reason: The path is not quoted on createdump's command line, so one with a space is refused.
    nature: defect
  - scenario: commands/dump-refused
    os: Windows
    when: [ipc.dumps, ipc.dump-3]
    checks:
      missing-folder: {values: {message: "", wrong: message}}
    reason: The error comes without its message.
    nature: defect
  - scenario: commands/dump-while-paused
    os: Linux
    checks:
      core: {values: {count: 0, wrong: count}}
    reason: The answer is OK although createdump has died and written nothing.
    nature: defect
  - scenario: commands/jitdump
    case: knob
    versions: ">=10 <10.0.13"
    checks:
      records: {values: {left-over: {min: 1}, wrong: left-over}}
      method: {values: {text: {starts-with: DTiJ}, wrong: text}}
    reason: The file stops in its second record.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/132935
  - &both-files
    scenario: commands/perf-map-knob
    case: jitdump
    versions: ["<6.0.20", ">=7 <7.0.10"]
    checks:
      map: {values: {count: 1, wrong: count}}
    reason: The knob cannot choose between the two files yet.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/82142
  - <<: *both-files
    case: map
    checks:
      jitdump: {values: {count: 1, wrong: count}}
  - scenario: commands/perf-map-while-paused
    versions: "<10.0.11"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 1}}
    reason: EnablePerfMap during the pause crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/122472
  - scenario: commands/process-info-while-paused
    os: [Linux, macOS]
    checks:
      command-line: {values: {command-line.expected: {matches: '.*/dotnet"?'}, command-line: {path: epconform-agent.dll}}}
    reason: During the pause the command line is only the host's path.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/59439
  - scenario: commands/process-info-while-paused
    versions: "<8"
    checks:
      entry-assembly: {values: {entry-assembly.expected: "", entry-assembly: epconform-agent}}
    reason: During the pause the entry assembly is empty.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/56808
  - scenario: commands/startup-hook-fails
    versions: ">=9 <11"
    os: [Linux, macOS, FreeBSD]
    checks:
      process: {kind: crash, values: {signal: SIGABRT, steps_done: 0}}
    reason: The exception of a hook that fails is unhandled, and aborts the process.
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
  # 8.0.6 fails and 8.0.14 passes. The fix was backported in June 2024, which makes it 8.0.7.
  - &cut-text
    scenario: exceptions/handlers
    versions: ">=8 <8.0.7"
    os: [Linux, macOS]
    checks:
      methods: {values: {MethodName: {ends-with: "::CleanU()"}, count: 3, mismatches: 1}}
    reason: Formatted text that just fills the runtime's buffer loses its last character, or ends there.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102938
  - <<: *cut-text
    scenario: jit/interop-stubs
    checks:
      delegate: {values: {StubMethodILCode: {starts-with: "// Code size"}, wrong: StubMethodILCode, count: 1}}
  - scenario: runtime/exception-address
    versions: "<9"
    arch: [x64, arm64]
    checks:
      in-the-thrower: {values: {count: 1}}
    reason: ExceptionEIP is in the caller of the method that throws.
    nature: defect
  - scenario: runtime/exception-address
    versions: ">=9"
    checks:
      values: {values: {ExceptionEIP: 0x0, count: 1, wrong: ExceptionEIP, mismatches: 1}}
    reason: ExceptionEIP is always 0.
    nature: defect
  - scenario: runtime/contention-owner
    versions: ">=11"
    checks:
      values: {values: {LockOwnerThreadID: {min: 2, max: 32}, count: 1, mismatches: 1}}
    reason: LockOwnerThreadID is the managed thread id, not the system's.
    nature: defect
  - scenario: runtime/heap-snapshot-again
    case: watched
    checks:
      second: {values: {count: 0}}
    reason: While another session has the runtime's provider on, a type that one snapshot named is not named again.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5116
  - &unnumbered
    scenario: runtime/heap-snapshot-number
    os: [Linux, macOS, FreeBSD]
    checks:
      numbered: {values: {count: 0}}
    reason: The argument is read only on Windows, and there only from .NET 10.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102572
  - {<<: *unnumbered, os: Windows, versions: "<10"}
  - scenario: runtime/jit-informational
    checks:
      count: {values: {count: 0}}
    reason: Method load events are written only at level 5, although they are declared at level 4.
    nature: defect

  # Runtime events in detail
  - scenario: exceptions/flags
    versions: ">=9"
    checks:
      again: {values: {found: "[CLSCompliant]"}}
    reason: A rethrow writes no ExceptionThrown.
    nature: defect
  - scenario: gc/heap-statistics
    checks:
      pinned-survivors: {values: {TotalPromotedSize4: 0, count: 1, wrong: TotalPromotedSize4, mismatches: 1}}
    reason: The survivors of the pinned object heap are never counted.
    nature: defect
  - scenario: gc/segments
    versions: "<9"
    unless: gc.segments
    checks:
      given-back: {values: {Address: {not: 0x0}, count: 1, wrong: "Address, no match", mismatches: 1}}
      freed: {values: {count: 0}}
    reason: A region that is given back has no GCFreeSegment.
    nature: defect
  - scenario: jit/tiering-settings
    versions: ">=10"
    checks:
      settings: {values: {count: 0}}
    reason: >-
      TieredCompilationSettings is not written to a session that starts with the process, as it is on .NET 6 to 9, so
      a trace does not say whether quick JIT, dynamic PGO and ReadyToRun are on.
    nature: defect
  - scenario: jit/tiers
    versions: "<7"
    checks:
      maps: {values: {MethodID: {not: 0x0}, count: 1, wrong: "MethodID, no match", mismatches: 1}}
    reason: Every IL map has ReJITID 0, whichever version of the method it describes.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/70187

  # Sampler
  - &no-knob
    scenario: sampler/rate-knob
    versions: "<10.0.11"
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
  - scenario: sampler/rate-knob-decimal
    versions: ">=10.0.11 <10.0.16"
    checks:
      interval: {values: {header_ms: 80, ms: {min: 64, max: 122}}}
    reason: The knob is read as hexadecimal, so 50 gives 80 ms.
    nature: defect
  - scenario: sampler/rate-knob-long
    versions: ">=10.0.11"
    os: [Linux, macOS, FreeBSD]
    checks:
      interval: {values: {header_ms: [1000, 4096], ms: {max: 0.9}}}
      count: {values: {count: {min: 6}}}
      trace.loss: {intermittent: true, values: {lost: {min: 1}, session: main}}
    reason: From one second up, the sampler does not sleep at all, and spins.
    nature: defect
  - scenario: sampler/managed-sample-type
    versions: ">=9 <10.0.11"
    checks:
      managed: {values: {percent: {max: 10}}}
    reason: Running threads are typed External, but for a rare sample.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/123996

  # Sessions
  - scenario: session/enabled-at-reply
    versions: ">=11"
    checks:
      count: {values: {count: {max: 1}}}
    reason: CollectTracing is answered before the providers are on, so the next events are lost.
    nature: defect
  - scenario: session/level-zero-shared
    checks:
      count: {values: {count: 0}}
    reason: A provider takes the highest number among its sessions' levels, so level 0 loses to any other.
    nature: defect
  - scenario: session/level-zero-runtime
    case: collection
    checks:
      appears: {values: {count: [0, 1], wrong: ["Count, no match", {missing: true}]}}
    reason: The collector reads level 0 as no events. On Linux, from 8 on, only until a collection has begun.
    nature: defect
  - scenario: session/level-zero-runtime
    case: exception
    versions: "<8"
    checks:
      count: {values: {count: 0}}
    reason: Level 0 switches none of the runtime's events on.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/89326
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
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    nature: defect
    reason: The ProcessInfo event of a session that stops is written to every open session.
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
  - scenario: session/callbacks
    versions: "<8"
    checks:
      one-open: {values: {enables: 5, disables: 0, wrong: "enables, disables"}}
      after: {values: {enables: 5, disables: 1, wrong: "enables, disables"}}
    reason: A session that stops while others go on is reported to the provider as one that starts.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/81867
  - scenario: session/levels
    versions: "7"
    checks:
      values: {values: {$name: Always, count: 1, wrong: "$name, too few", mismatches: 2, distinct: 1, item.min: 1, item.max: 2}}
    reason: An EventSource gives a session of level 0 only the events of level 0.
    nature: defect
  - scenario: session/keywordless-payloads
    versions: "<11"
    checks:
      boxed: {values: {count: 0}}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/130525
  - &keywordless
    scenario: session/keywordless-payloads
    versions: "<7"
    checks:
      typed: {values: {count: 0}}
    reason: An EventSource's events with no keywords reach only a session that has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/75248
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
    reason: A client that has gone is noticed only when there is an event to send.
    nature: defect
  - scenario: effects/heap-snapshot
    case: alone
    versions: "<10"
    checks:
      count: {values: {count: 2}}
    reason: The end of a heap snapshot's session causes a second collection.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/99487
  - scenario: effects/heap-snapshot
    case: with-a-visitor
    checks:
      count: {values: {count: [2, 4]}}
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
  - scenario: shutdown/sigterm
    versions: ">=10"
    checks:
      count: {values: {count: 0}}
      count-2: {values: {count: 0}}
      values: {intermittent: true, values: {count: {max: 2}, wrong: [too few, {missing: true}]}}
      trace.end-marker: {intermittent: true, kind: bad-trace, values: {count: 1}}
      trace.framing: {intermittent: true, kind: bad-trace, values: {count: 1, offset: {min: 1}}}
    reason: &sigterm The runtime no longer handles SIGTERM by default, so it ends the process at once.
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/115494
  - scenario: shutdown/socket-removed
    case: sigterm
    versions: ">=10"
    checks:
      afterwards: {values: {count: 1, wrong: count}}
    reason: *sigterm
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/115494

  # Lifecycles
  - scenario: lifecycle/dump-cannot-start
    versions: ">=7 <10.0.15"
    checks:
      socket: {values: {count: 0, wrong: count}}
    reason: If createdump cannot be started, the forked child runs the runtime's exit handlers, which remove the parent's diagnostics socket.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/133733

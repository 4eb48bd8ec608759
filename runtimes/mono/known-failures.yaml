format: 2
failures:
  # The end of the process
  - &unfinished
    scenario: shutdown/several-sessions
    checks:
      trace.end-marker: {kind: bad-trace, values: {count: 1, session: [file, first, second]}}
    reason: At exit, a session that streams gets its events and its rundown, but no end marker.
    nature: defect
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
    reason: With a status other than 0, the runtime is not shut down, and what was not yet streamed is lost.
    nature: defect

  # The diagnostics port
  - scenario: session/after-vanished-client
    versions: "<11"
    checks:
      values: {values: {count: 0}}
    reason: After a session has ended by a failed write, the next one in its slot gets no events.
    nature: defect
  - &one-try
    scenario: ipc/late-listener
    checks:
      deadline: {kind: hang, values: {steps_done: 2}}
    reason: A connection that fails or is closed is never noticed, so the port does not connect again.
    nature: defect
  - <<: *one-try
    scenario: ipc/reconnect
    checks:
      deadline: {kind: hang, values: {steps_done: 4}}
  - scenario: ipc/process-info
    checks:
      entry: {values: {entry-assembly: "", wrong: entry-assembly}}
    reason: The entry assembly has no name.
    nature: defect
  - scenario: ipc/remove-variable
    checks:
      getenv: {values: {set: true, wrong: set}}
    reason: A null value makes the variable empty, and does not remove it.
    nature: defect
  - scenario: ipc/missing-payload
    case: set-variable
    versions: "<11"
    checks:
      request: {values: {status: FAIL, wrong: status}}
    reason: A command with no payload at all is run as if its strings were null.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257

  # Events
  - scenario: sampler/inline-rate
    versions: ">=11"
    checks:
      count: {values: {count: {min: 101}}}
    reason: A busy loop is sampled every few milliseconds, although the header states the longer interval that was asked for.
    nature: defect
  - scenario: monoprofiler/class-module
    checks:
      pairs: {values: {ModuleID: {not: 0x0}, count: 4, wrong: "ModuleID, differs from start", mismatches: 2}}
    reason: ClassLoading of a type definition is written before the class has its module, so ModuleID is 0.
    nature: defect
  - scenario: monoprofiler/jit-failed
    checks:
      count: {values: {count: 0}}
      pairs: {values: {wrong: "MethodID, MethodToken, differs from start, no stop", MethodToken: 0, mismatches: {max: 20}}}
    reason: The interpreter never writes JitFailed, and ends some JitBegin with the JitDone of a wrapper.
    nature: defect
  - scenario: monoprofiler/catching-method
    checks:
      values: {values: {found: "[MethodEnter, MethodExceptionLeave, MethodLeave]"}}
    reason: The method that catches an exception gets a MethodExceptionLeave, and later its MethodLeave too.
    nature: defect
  - scenario: monoprofiler/load-order
    case: assembly-id
    checks:
      count: {values: {count: 2}}
    reason: ModuleLoad is written before the assembly exists, so its AssemblyID is 0.
    nature: defect
  - scenario: "*"
    checks:
      semantic.loader-ids: {values: {event: [ModuleLoad, DomainModuleLoad], field: AssemblyID, most: 0}}
    reason: ModuleLoad is written before the assembly exists, so its AssemblyID is 0.
    nature: defect
  - scenario: "*"
    checks:
      semantic.runtime-version: {values: {event: {starts-with: RuntimeInformation}, field: VMMinorVersion, least: {min: 5}}}
    reason: VMMinorVersion holds the major version.
    nature: defect
  - scenario: runtime/exception-address
    checks:
      in-the-thrower: {values: {count: 1}}
    reason: ExceptionEIP is the address of a variable on the C stack.
    nature: defect
  - scenario: runtime/exception-catch-address
    checks:
      fields: {values: {EntryEIP.$method: "?", count: 1, wrong: EntryEIP.$method, mismatches: 1}}
    reason: EntryEIP is always 0.
    nature: defect
  - scenario: rundown/runtime-information
    case: mono
    checks:
      minor-version: {values: {VMMinorVersion: {min: 10}, count: 1, wrong: VMMinorVersion}}
    reason: VMMinorVersion holds the major version.
    nature: defect
  - scenario: rundown/runtime-information
    case: mono
    checks:
      fields: {values: {RuntimeDllPath: "", count: 1, wrong: RuntimeDllPath, mismatches: 1}}
    reason: In a browser the runtime is not a file, so RuntimeDllPath is empty.
    nature: by-design
  - scenario: eventsource/wide-activities
    checks:
      paths: {values: {$activity-path: 00001011-0000-0000-0000-000094a99d59, count: 7, mismatches: 7, distinct: 6}}
    reason: In a browser, an activity id's checksum is made with process id 42, and the trace header has another.
    nature: by-design

  # In code that Mono shares with CoreCLR
  - scenario: config/every-provider
    case: all
    checks:
      native: {values: {count: 0}}
      event-source: {values: {count: 0}}
    reason: The name * enables a provider without telling it, so most of its events stay off.
    nature: defect
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    checks:
      request: {values: {status: OK, wrong: status}}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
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
    case: deep
    checks:
      pairs: {values: {$activity: {starts-with: 11111112-1111-1111-111b-}, count: 30, depth: 30, wrong: "$activity, duplicate", mismatches: 6, distinct: 1}}
    reason: Activities whose path no longer fits in an id all get the same one.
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
  - scenario: effects/abandoned-session
    case: idle
    checks:
      callbacks: {values: {enabled: true, wrong: enabled}}
    reason: A client that has gone is noticed only when there is an event to send.
    nature: defect
  - scenario: live/burst
    checks:
      usable: {values: {count: {min: 1, max: 39}}}
    reason: Only the first event of a thread's run is marked as sorted, so a reader holds the rest back.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/76704

  # Filters
  - scenario: session/level-zero-shared
    case: event-source
    checks:
      count: {values: {count: 0}}
    reason: A provider takes the highest number among its sessions' levels, so level 0 loses to any other.
    nature: defect
  - scenario: session/keywordless-described
    checks:
      count: {values: {count: 0}}
    reason: A self-describing event with no keywords is dropped unless the session has a reserved keyword.
    nature: defect
  - scenario: session/process-info-once
    checks:
      bystander: {values: {count: 2}}
    reason: The ProcessInfo event of a session that stops is written to every open session.
    nature: defect
  - scenario: witness/environment
    checks:
      added: {values: {wrong: missing env.EPCONFORM_ADDED}}
      changed: {values: {env.EPCONFORM_CHANGED: before}}
      removed: {values: {env.EPCONFORM_REMOVED: before}}
    reason: ProcessEnvironment sends the native environment, and the program's changes go to a managed copy.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/51019

format: 1
failures:
  # The end of the process
  - &unfinished
    scenario: shutdown/several-sessions
    check: trace.end-marker
    reason: At exit, a session that streams gets its events and its rundown, but no end marker.
    nature: defect
  - {<<: *unfinished, scenario: shutdown/exit, case: "main-thread.*"}
  - {<<: *unfinished, scenario: config/default-providers}
  - {<<: *unfinished, scenario: config/streaming-on, case: one}
  - {<<: *unfinished, scenario: eventsource/one-enable, case: startup}
  - {<<: *unfinished, scenario: rundown/contents, case: startup}
  - {<<: *unfinished, scenario: session/late-provider, case: startup}
  - {<<: *unfinished, scenario: session/process-info-event, case: startup, check: [trace.end-marker, trace]}
  - scenario: shutdown/return
    check: [count, count-2, trace.end-marker]
    values: {count: 0}
    may-also-fail: [values]
    reason: With a status other than 0, the runtime is not shut down, and what was not yet streamed is lost.
    nature: defect

  # The diagnostics port
  - scenario: session/after-vanished-client
    versions: "<11"
    check: values
    values: {count: 0}
    reason: After a session has ended by a failed write, the next one in its slot gets no events.
    nature: defect
  - &one-try
    scenario: ipc/late-listener
    check: deadline
    reason: A connection that fails or is closed is never noticed, so the port does not connect again.
    nature: defect
  - {<<: *one-try, scenario: ipc/reconnect}
  - scenario: ipc/process-info
    check: [first, second]
    values: {os: Unknown}
    reason: The system and the processor are "Unknown", and the entry assembly has no name.
    nature: defect
  - scenario: ipc/remove-variable
    check: getenv
    values: {set: true}
    reason: A null value makes the variable empty, and does not remove it.
    nature: defect
  - scenario: ipc/missing-payload
    case: set-variable
    versions: "<11"
    check: request
    values: {status: FAIL}
    reason: A command with no payload at all is run as if its strings were null.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257

  # Events
  - scenario: sampler/inline-rate
    versions: ">=11"
    check: count
    values: {count: {min: 101}}
    reason: A busy loop is sampled every few milliseconds, although the header states the longer interval that was asked for.
    nature: defect
  - scenario: monoprofiler/class-module
    check: pairs
    values: {ModuleID: {not: 0}}
    reason: ClassLoading of a type definition is written before the class has its module, so ModuleID is 0.
    nature: defect
  - scenario: monoprofiler/jit-failed
    check: [count, pairs]
    values: {count: 0}
    reason: The interpreter never writes JitFailed, and ends some JitBegin with the JitDone of a wrapper.
    nature: defect
  - scenario: monoprofiler/catching-method
    check: values
    values: {$name: MethodExceptionLeave}
    reason: The method that catches an exception gets a MethodExceptionLeave, and later its MethodLeave too.
    nature: defect
  - scenario: monoprofiler/load-order
    case: assembly-id
    check: count
    values: {count: 2}
    reason: ModuleLoad is written before the assembly exists, so its AssemblyID is 0.
    nature: defect
  - scenario: runtime/exception-address
    check: in-the-thrower
    values: {count: 1}
    reason: ExceptionEIP is the address of a variable on the C stack.
    nature: defect
  - scenario: runtime/exception-catch-address
    check: fields
    reason: EntryEIP is always 0.
    nature: defect
  - scenario: rundown/runtime-information
    case: mono
    check: minor-version
    values: {VMMinorVersion: {min: 10}}
    reason: VMMinorVersion holds the major version.
    nature: defect
  - scenario: rundown/runtime-information
    case: mono
    check: fields
    values: {RuntimeDllPath: ""}
    reason: In a browser the runtime is not a file, so RuntimeDllPath is empty.
    nature: by-design

  # In code that Mono shares with CoreCLR
  - scenario: config/every-provider
    case: all
    check: [native, event-source]
    values: {count: 0}
    reason: The name * enables a provider without telling it, so most of its events stay off.
    nature: defect
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    check: request
    values: {status: OK}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: payload/self-describing-bool
    check: [size, fields, trace.payload]
    values: {$size: 5}
    reason: A boolean takes one byte where its metadata promises four.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: payload/self-describing-decimal
    check: [size, fields, trace.payload]
    values: {$size: 12}
    reason: A decimal is written as an 8-byte double.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: payload/nested-object
    check: names
    values: {missing: point.x}
    reason: The metadata of an object parameter lacks its name.
    nature: by-design
  - scenario: payload/object-array
    check: names
    values: {missing: points}
    reason: An event with an array of objects has no fields in its metadata.
    nature: by-design
  - scenario: payload/activity-nesting
    case: deep
    check: pairs
    values: {event: WorkStart, $activity: {not: none}}
    reason: Activities whose path no longer fits in an id all get the same one.
    nature: defect
  - scenario: session/filter-recomputed
    check: after
    values: {level: 5, keywords: 0x3}
    reason: An EventSource keeps the filter of a session that has stopped.
    nature: defect
  - scenario: session/keywordless-payloads
    versions: "<11"
    check: boxed
    values: {count: 0}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/130525
  - scenario: effects/abandoned-session
    case: idle
    check: callbacks
    values: {enabled: true}
    reason: A client that has gone is noticed only when there is an event to send.
    nature: defect
  - scenario: live/burst
    check: usable
    values: {count: {min: 1}}
    reason: Only the first event of a thread's run is marked as sorted, so a reader holds the rest back.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/76704

  # Filters
  - scenario: session/level-zero-shared
    case: event-source
    check: count
    values: {count: 0}
    reason: A provider takes the highest number among its sessions' levels, so level 0 loses to any other.
    nature: defect
  - scenario: session/keywordless-described
    check: count
    values: {count: 0}
    reason: A self-describing event with no keywords is dropped unless the session has a reserved keyword.
    nature: defect
  - scenario: session/process-info-once
    check: bystander
    values: {count: 2}
    reason: The ProcessInfo event of a session that stops is written to every open session.
    nature: defect

# Each boundary lies between two builds that tools/matrix runs, or at the first of them that has the
# change. An entry with no link has no report that we could find.
format: 1
failures:
  # Binder
  - scenario: binder/version-mismatch-result
    check: result
    values: {Result: MismatchedAssemblyName}
    reason: The runtime and its manifest have results 2 and 3 the other way round.
    nature: defect

  # Configuration
  - scenario: config/every-provider
    case: all
    check: [native, event-source]
    values: {count: 0}
    reason: The name * enables a provider without telling it, so most of its events stay off.
    nature: defect
  - scenario: config/output-path
    case: missing-folder
    versions: "<7"
    check: process
    kind: crash
    reason: An output path that cannot be created crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/70764
  - &comma
    scenario: config/provider-arguments
    versions: "<7"
    check: process
    kind: crash
    reason: A comma straight after a level or arguments in EventPipeConfig crashes the process.
    nature: defect
  - {<<: *comma, scenario: config/provider-grammar, case: second-entry}
  - {<<: *comma, scenario: metrics/from-start-up, case: startup}
  - {<<: *comma, scenario: session/late-provider, case: startup}

  # Diagnostics commands
  - scenario: commands/cut-short
    versions: "<11"
    check: client-data
    values: {status: "0x8007007e"}
    reason: The length of a profiler's client data is not held against the request's.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: commands/no-payload
    versions: "<11"
    check: process
    kind: crash
    reason: A command with no payload at all crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: commands/dump-refused
    versions: "<7"
    check: unknown-type
    values: {status: "0x00000000"}
    reason: A dump that fails has the error code 0.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/54521
  - scenario: commands/dump
    case: first
    os: Windows
    check: request
    values: {status: FAIL}
    reason: The path is not quoted on createdump's command line, so one with a space is refused.
    nature: defect
  - scenario: commands/dump-refused
    os: Windows
    when: [ipc.dumps, ipc.dump-3]
    check: missing-folder
    values: {message: ""}
    reason: The error comes without its message.
    nature: defect
  - scenario: commands/dump-while-paused
    os: Linux
    check: core
    values: {count: 0}
    reason: The answer is OK although createdump has died and written nothing.
    nature: defect
  - scenario: commands/jitdump
    case: knob
    versions: ">=10 <10.0.13"
    check: [records, method]
    reason: The file stops in its second record.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/132935
  - &both-files
    scenario: commands/perf-map-knob
    case: jitdump
    versions: ["<6.0.20", ">=7 <7.0.10"]
    check: map
    values: {count: 1}
    reason: The knob cannot choose between the two files yet.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/82142
  - {<<: *both-files, case: map, check: jitdump}
  - scenario: commands/perf-map-while-paused
    versions: "<10.0.11"
    check: process
    kind: crash
    reason: EnablePerfMap during the pause crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/122472
  - scenario: commands/process-info-while-paused
    os: [Linux, macOS]
    check: command-line
    reason: During the pause the command line is only the host's path.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/59439
  - scenario: commands/process-info-while-paused
    versions: "<8"
    check: entry-assembly
    reason: During the pause the entry assembly is empty.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/56808
  - scenario: commands/startup-hook-fails
    versions: ">=9 <11"
    os: [Linux, macOS, FreeBSD]
    check: process
    kind: crash
    reason: The exception of a hook that fails is unhandled, and aborts the process.
    nature: defect

  # Diagnostics IPC
  - &refused-early
    scenario: ipc/zero-buffer
    versions: "<10"
    check: process
    kind: crash
    reason: A request that is refused before its provider list has been read crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/101764
  - {<<: *refused-early, scenario: ipc/bad-collect-request}
  - scenario: ipc/missing-payload
    case: [collect, set-variable]
    versions: "<11"
    check: process
    kind: crash
    reason: A command with no payload at all crashes the process.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    check: request
    values: {status: OK}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/122257
  - scenario: ipc/stop-while-paused
    versions: "<11"
    check: trace.framing
    values: {offset: 0}
    reason: Streaming starts only after the pause, so a session that stops in it sends nothing.
    nature: defect

  # Payloads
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
    versions: ">=10"
    check: pairs
    values: {event: WorkStart, $activity: {not: none}}
    reason: Activities whose path no longer fits in an id all get the same one.
    nature: defect

  # Runtime events
  # 8.0.6 fails and 8.0.14 passes. The fix was backported in June 2024, which makes it 8.0.7.
  - &cut-text
    scenario: exceptions/handlers
    versions: ">=8 <8.0.7"
    os: [Linux, macOS]
    check: methods
    kind: mismatch
    reason: Formatted text that just fills the runtime's buffer loses its last character, or ends there.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102938
  - {<<: *cut-text, scenario: jit/interop-stubs, check: delegate}
  - scenario: runtime/exception-address
    versions: "<9"
    arch: [x64, arm64]
    check: in-the-thrower
    values: {count: 1}
    reason: ExceptionEIP is in the caller of the method that throws.
    nature: defect
  - scenario: runtime/exception-address
    versions: ">=9"
    check: values
    values: {ExceptionEIP: 0x0}
    reason: ExceptionEIP is always 0.
    nature: defect
  - scenario: runtime/contention-owner
    versions: ">=11"
    check: values
    values: {item: 1, count: 1}
    reason: LockOwnerThreadID is the managed thread id, not the system's.
    nature: defect
  - scenario: runtime/heap-snapshot-again
    case: watched
    check: second
    values: {count: 0}
    reason: While another session has the runtime's provider on, a type that one snapshot named is not named again.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5116
  - &unnumbered
    scenario: runtime/heap-snapshot-number
    os: [Linux, macOS, FreeBSD]
    check: numbered
    values: {count: 0}
    reason: The argument is read only on Windows, and there only from .NET 10.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102572
  - {<<: *unnumbered, os: Windows, versions: "<10"}
  - scenario: runtime/jit-informational
    check: count
    values: {count: 0}
    reason: Method load events are written only at level 5, although they are declared at level 4.
    nature: defect

  # Runtime events in detail
  - scenario: exceptions/flags
    versions: ">=9"
    check: again
    values: {count: 1}
    reason: A rethrow writes no ExceptionThrown.
    nature: defect
  - scenario: gc/heap-statistics
    check: pinned-survivors
    values: {TotalPromotedSize4: 0}
    reason: The survivors of the pinned object heap are never counted.
    nature: defect
  - scenario: gc/segments
    versions: "<9"
    unless: gc.segments
    check: [given-back, freed]
    kind: mismatch
    reason: A region that is given back has no GCFreeSegment.
    nature: defect
  - scenario: jit/tiers
    versions: "<7"
    check: maps
    kind: mismatch
    reason: Every IL map has ReJITID 0, whichever version of the method it describes.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/70187

  # Sampler
  - &no-knob
    scenario: sampler/rate-knob
    versions: "<10.0.11"
    check: interval
    values: {header_ms: 1}
    reason: The sampling-rate knob does not exist yet.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/128843
  - {<<: *no-knob, scenario: sampler/rate-knob-decimal}
  - {<<: *no-knob, scenario: sampler/rate-knob-long, check: [interval, count]}
  - scenario: sampler/rate-knob-decimal
    versions: ">=10.0.11 <10.0.16"
    check: interval
    values: {header_ms: 80}
    reason: The knob is read as hexadecimal, so 50 gives 80 ms.
    nature: defect
  - scenario: sampler/rate-knob-long
    versions: ">=10.0.11"
    os: [Linux, macOS, FreeBSD]
    check: [interval, count]
    values: {header_ms: [1000, 4096]}
    may-also-fail: [trace.loss]
    reason: From one second up, the sampler does not sleep at all, and spins.
    nature: defect
  - scenario: sampler/managed-sample-type
    versions: ">=9 <10.0.11"
    check: managed
    reason: Running threads are typed External, but for a rare sample.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/123996

  # Sessions
  - scenario: session/enabled-at-reply
    versions: ">=11"
    check: count
    values: {count: {max: 1}}
    reason: CollectTracing is answered before the providers are on, so the next events are lost.
    nature: defect
  - scenario: session/level-zero-shared
    check: count
    values: {count: 0}
    reason: A provider takes the highest number among its sessions' levels, so level 0 loses to any other.
    nature: defect
  - scenario: session/level-zero-runtime
    case: collection
    check: appears
    kind: mismatch
    reason: The collector reads level 0 as no events. On Linux, from 8 on, only until a collection has begun.
    nature: defect
  - scenario: session/level-zero-runtime
    case: exception
    versions: "<8"
    check: count
    values: {count: 0}
    reason: Level 0 switches none of the runtime's events on.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/89326
  - scenario: session/keywordless-described
    check: count
    values: {count: 0}
    reason: A self-describing event with no keywords is dropped unless the session has a reserved keyword.
    nature: defect
  - scenario: session/overflow-new-thread
    versions: "<11"
    check: count
    values: {count: {min: 50000, max: 50951}}
    reason: A thread that never gets a buffer has its lost events left out of the count.
    nature: defect
  - scenario: runtime/allocation-tick-shared
    check: count
    values: {count: 0}
    reason: While any session samples allocations, no session gets allocation ticks.
    nature: by-design
    link: https://github.com/dotnet/runtime/pull/100356
  - scenario: session/process-info-once
    check: bystander
    values: {count: 2}
    nature: defect
    reason: The ProcessInfo event of a session that stops is written to every open session.
  - scenario: session/overflow
    case: thread-ends
    versions: ">=11"
    check: count
    values: {count: {max: 199999}}
    may-also-fail: [trace]
    reason: The last events that a thread lost before it ended are not counted as lost.
    nature: defect
  - scenario: session/filter-recomputed
    check: after
    values: {level: 5, keywords: 0x3}
    reason: An EventSource keeps the filter of a session that has stopped.
    nature: defect
  - scenario: session/callbacks
    versions: "<8"
    check: [one-open, after]
    values: {enables: 5, disables: 0}
    reason: A session that stops while others go on is reported to the provider as one that starts.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/81867
  - scenario: session/levels
    versions: "7"
    check: values
    values: {count: 1}
    reason: An EventSource gives a session of level 0 only the events of level 0.
    nature: defect
  - scenario: session/keywordless-payloads
    versions: "<11"
    check: boxed
    values: {count: 0}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/130525
  - &keywordless
    scenario: session/keywordless-payloads
    versions: "<7"
    check: typed
    reason: An EventSource's events with no keywords reach only a session that has a reserved keyword.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/75248
  - {<<: *keywordless, scenario: session/keywords, check: [values, values-2, values-3, values-4]}
  - {<<: *keywordless, scenario: session/levels, check: [values, values-2, values-3, values-4, values-5, values-6]}
  - {<<: *keywordless, scenario: session/filter-recomputed, check: values}
  - {<<: *keywordless, scenario: session/late-provider, case: ipc, check: values}
  - {<<: *keywordless, scenario: session/sequence-numbers, check: [count, increasing]}
  - <<: *keywordless
    scenario: config/provider-grammar
    case: [keywords-with*, keywords-junk-is-none, level-omitted-is-5, name-alone, trailing-comma]
    check: values

  # Side effects and live streams
  - scenario: effects/abandoned-session
    case: idle
    check: callbacks
    values: {enabled: true}
    reason: A client that has gone is noticed only when there is an event to send.
    nature: defect
  - scenario: effects/heap-snapshot
    case: alone
    versions: "<10"
    check: count
    values: {count: 2}
    reason: The end of a heap snapshot's session causes a second collection.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/99487
  - scenario: effects/heap-snapshot
    case: with-a-visitor
    check: count
    values: {count: [2, 4]}
    reason: While a heap snapshot's session is open, other sessions cause collections too.
    nature: defect
    link: https://github.com/dotnet/coreclr/issues/25069
  - scenario: live/burst
    check: usable
    values: {count: {min: 1}}
    reason: Only the first event of a thread's run is marked as sorted, so a reader holds the rest back.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/76704

  # Shutdown
  - scenario: shutdown/unhandled-exception
    check: count
    # It can die in the middle of a block, or between two.
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: The process aborts without finishing its traces.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/49080
  - scenario: shutdown/sigterm
    versions: ">=10"
    check: [count, count-2]
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: &sigterm The runtime no longer handles SIGTERM by default, so it ends the process at once.
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/115494
  - scenario: shutdown/socket-removed
    case: sigterm
    versions: ">=10"
    check: afterwards
    values: {count: 1}
    reason: *sigterm
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/115494

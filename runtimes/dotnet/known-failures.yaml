format: 1
failures:
  - scenario: sampler/rate-knob
    versions: "<10.0.11"
    check: interval
    values: {header_ms: 1}
    reason: The sampling-rate knob does not exist yet.
  - scenario: sampler/rate-knob-decimal
    versions: "<10.0.11"
    check: interval
    values: {header_ms: 1}
    reason: The sampling-rate knob does not exist yet.
  - scenario: sampler/rate-knob-decimal
    versions: ">=10.0.11 <11"
    check: interval
    values: {header_ms: 80}
    reason: The knob is read as hexadecimal, so 50 gives 80 ms.
  - scenario: sampler/rate-knob-long
    versions: "<10.0.11"
    check: [interval, count]
    values: {header_ms: 1}
    reason: The sampling-rate knob does not exist yet.
  - scenario: sampler/rate-knob-long
    versions: ">=10.0.11"
    check: [interval, count]
    values: {header_ms: [1000, 4096]}
    may-also-fail: [trace.loss]
    reason: From one second up, the sampler does not sleep at all, and spins.
  - scenario: sampler/managed-sample-type
    versions: ">=9 <10.0.11"
    check: managed
    reason: Running threads are typed External, but for a rare sample.
  - scenario: config/every-provider
    case: all
    check: [native, event-source]
    reason: The name * enables a provider without telling it, so most of its events stay off.
  - scenario: shutdown/unhandled-exception
    check: count
    # It can die in the middle of a block, or between two.
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: The process aborts without finishing its traces.
  - scenario: shutdown/sigterm
    versions: ">=10"
    check: [count, count-2]
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: The runtime no longer handles SIGTERM by default, so it ends the process at once.
  - scenario: shutdown/socket-removed
    case: sigterm
    versions: ">=10"
    check: afterwards
    values: {count: 1}
    reason: The runtime no longer handles SIGTERM by default, so it ends the process at once.
  - scenario: binder/version-mismatch-result
    check: result
    values: {Result: MismatchedAssemblyName}
    reason: The runtime and its manifest have results 2 and 3 the other way round.
  - scenario: payload/self-describing-bool
    check: [size, fields, trace.payload]
    values: {$size: 5}
    reason: A boolean takes one byte where its metadata promises four.
  - scenario: payload/self-describing-decimal
    check: [size, fields, trace.payload]
    values: {$size: 12}
    reason: A decimal is written as an 8-byte double.
  - scenario: payload/nested-object
    check: names
    values: {missing: point.x}
    reason: The metadata of an object parameter lacks its name.
  - scenario: payload/object-array
    check: names
    values: {missing: points}
    reason: An event with an array of objects has no fields in its metadata.
  - scenario: payload/activity-nesting
    case: deep
    versions: ">=10"
    check: pairs
    values: {event: WorkStart, $activity: {not: none}}
    reason: Activities whose path no longer fits in an id all get the same one.
  - scenario: runtime/exception-address
    versions: ">=9"
    check: values
    values: {ExceptionEIP: 0x0}
    reason: ExceptionEIP is always 0.
  - scenario: runtime/contention-owner
    versions: ">=11"
    check: values
    values: {item: 1, count: 1}
    reason: LockOwnerThreadID is the managed thread id, not the system's.
  - scenario: runtime/jit-informational
    check: count
    values: {count: 0}
    reason: Method load events are written only at level 5, although they are declared at level 4.
  - scenario: ipc/zero-buffer
    versions: "<10"
    check: process
    kind: crash
    reason: A request that is refused before its provider list has been read crashes the process.
  - scenario: ipc/bad-collect-request
    versions: "<10"
    check: process
    kind: crash
    reason: A request that is refused before its provider list has been read crashes the process.
  - scenario: ipc/missing-payload
    case: [collect, set-variable]
    versions: "<11"
    check: process
    kind: crash
    reason: A command with no payload at all crashes the process.
  - scenario: ipc/missing-payload
    case: half-a-session-id
    versions: "<11"
    check: request
    values: {status: OK}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
  - scenario: ipc/stop-while-paused
    versions: "<11"
    check: trace.framing
    values: {offset: 0}
    reason: Streaming starts only after the pause, so a session that stops in it sends nothing.
  - scenario: session/enabled-at-reply
    versions: ">=11"
    check: count
    values: {count: {max: 1}}
    reason: CollectTracing is answered before the providers are on, so the next events are lost.
  - scenario: session/filter-recomputed
    check: after
    values: {level: 5, keywords: 0x3}
    reason: An EventSource keeps the filter of a session that has stopped.
  - scenario: session/keywordless-payloads
    versions: "<11"
    check: boxed
    values: {count: 0}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.

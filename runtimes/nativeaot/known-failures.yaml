format: 1
failures:
  - scenario: sampler/managed-sample-type
    check: managed
    values: {matching: 0}
    reason: Every sample is typed External.
  - scenario: config/every-provider
    case: all
    check: [native, event-source]
    reason: The name * enables a provider without telling it, so most of its events stay off.
  - scenario: config/stackwalk
    case: one
    check: process
    kind: crash
    reason: With stacks switched on, the first EventSource event crashes the process.
  - scenario: shutdown/unhandled-exception
    check: count
    # It can die in the middle of a block, or between two.
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: The process aborts without finishing its traces.
  - scenario: shutdown/sigterm
    check: [count, count-2]
    may-also-fail: [values, trace.end-marker, trace.framing]
    reason: SIGTERM ends the process at once.
  - scenario: shutdown/socket-removed
    case: sigterm
    check: afterwards
    values: {count: 1}
    reason: SIGTERM ends the process at once.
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
  - scenario: runtime/contention-owner
    check: values
    reason: LockOwnerThreadID is the managed thread id, not the system's.
  - scenario: ipc/missing-payload
    case: [collect, set-variable]
    check: process
    kind: crash
    reason: A command with no payload at all crashes the process.
  - scenario: ipc/missing-payload
    case: half-a-session-id
    check: request
    values: {status: OK}
    reason: StopTracing reads eight bytes of session id without checking that they were sent.
  - scenario: ipc/stop-while-paused
    check: trace.framing
    values: {offset: 0}
    reason: Streaming starts only after the pause, so a session that stops in it sends nothing.
  - scenario: session/process-info-once
    check: bystander
    values: {count: 2}
    nature: defect
    reason: The ProcessInfo event of a session that stops is written to every open session.
  - scenario: session/filter-recomputed
    check: after
    values: {level: 5, keywords: 0x3}
    reason: An EventSource keeps the filter of a session that has stopped.
  - scenario: ipc/remove-variable
    check: process
    kind: crash
    reason: SetEnvironmentVariable with a null value crashes the process.
  - scenario: session/keywordless-payloads
    check: boxed
    values: {count: 0}
    reason: WriteEvent with an array of objects drops the event unless the session has a reserved keyword.

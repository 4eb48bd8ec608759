title: ContentionLockCreated precedes the wait, and ContentionStop has the real duration
rules: [THREAD-3]
requires: [threads]
session: {providers: ["Microsoft-Windows-DotNETRuntime:contention:4"]}
steps:
  # The lock is held for 300 ms after LockContentionCount rises. A runtime may start its own clock later, so half is enough.
  - {code: {file: contention-time.cs, method: Contend, args: [300]}, as: wait}
expect:
  - name: duration
    count: {of: ContentionStop, during: wait, thread: agent, where: {DurationNs: {min: 150000000, max: "${wait.result}"}}, equals: 1}
  - name: announced
    when: [events.contention.locks]
    pairs: {start: ContentionLockCreated, stop: ContentionStart, during: wait, thread: agent, by: LockID, same: [AssociatedObjectID], count: 1}

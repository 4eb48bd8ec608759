title: RegisterWaitForSingleObject writes ThreadPoolIOEnqueue, and ThreadPoolIODequeue for each callback
rules: [POOL-6]
requires: [events.pool.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading+threadtransfer:5"]}
steps:
  - {code: {file: pool-waits.cs, method: RegisterWait, args: [1]}, as: once}
  - {code: {file: pool-waits.cs, method: RegisterWait, args: [3]}, as: often}
  # Calls Overlapped.Pack, and returns the NativeOverlapped's address and the Overlapped's hash code.
  - {code: {file: pool-waits.cs, method: Pack}, as: packed, when: [events.pool.limits]}
expect:
  - name: once
    pairs: {start: ThreadPoolIOEnqueue, stop: ThreadPoolIODequeue, during: once, by: NativeOverlapped, nested: false, count: 1}
  - name: repeats
    values: {of: ThreadPoolIOEnqueue, field: MultiDequeues, are: [false, true]}
  - name: often
    count: {of: ThreadPoolIODequeue, during: often, thread: other, equals: 3}
  - name: packed
    when: [events.pool.limits]
    values: {of: ThreadPoolIOPack, field: NativeOverlapped, are: ["${packed.address}"]}
  - name: packed-object
    when: [libraries.net8-events]
    values: {of: ThreadPoolIOPack, field: Overlapped, are: ["${packed.hash}"]}

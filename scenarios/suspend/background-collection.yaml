title: A background GC suspends the runtime a second time, from its own thread, with the reason SuspendForGCPrep
subjects: [gc]
rules: [SUSPEND-11]
requires: [events.suspension]
unless: [gc.no-background]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  # The GC works in the background only once the oldest generation holds 4 MB, also with 32-bit objects.
  - retain: {count: 500000}
  - gc: {count: 2}
  # The first one starts the GC's thread, and blocks if that thread is not yet running.
  - gc: {mode: background}
    as: warming-up
    repeat: 2000
    until: {of: GCSuspendEEBegin, thread: other, count: 1}
  # Under Server GC, any GC suspends from another thread.
  - gc: {mode: background}
    when: [gc.server]
    repeat: 2000
    until: {of: GCStart, where: {Type: BackgroundGC}, count: 2}
  - gc: {mode: background}
    as: background
anchors:
  - &gc-suspensions {of: GCSuspendEEBegin, during: background, where: {Reason: [SuspendForGC, SuspendForGCPrep]}}
expect:
  - name: first
    count: {of: GCSuspendEEBegin, during: background, where: {Reason: SuspendForGC}, equals: 1}
  - name: own-thread
    count: {of: GCSuspendEEBegin, during: background, thread: other, where: {Reason: SuspendForGCPrep}, min: 1}
  # Server GC also suspends with SuspendForGCPrep to change its number of heaps.
  - values: {<<: *gc-suspensions, field: Reason, are: [SuspendForGC, SuspendForGCPrep]}
    unless: [gc.server]
  - name: counts
    increasing: {<<: *gc-suspensions, field: Count, by: 1}
    unless: [gc.server]
  - fields: {of: GCStart, during: background, are: {Type: BackgroundGC, Depth: 2}}

title: Each kind of GCHandle writes GCHandleCreated and GCHandleDeleted, with a stack
subjects: [gc]
rules: [MONO-12, MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gchandle:4"], rundown: true}
steps:
  # The first call does the runtime's one-time work, so that the second has only its own events.
  - code: {file: handles.cs, method: AllocateEachKind}
  - code: {file: handles.cs, method: AllocateEachKind}
    as: work
expect:
  - pairs:
      start: GCHandleCreated
      stop: GCHandleDeleted
      during: work
      where: {$top: {contains: GCHandle}}
      by: HandleID
      same: [HandleType]
      count: 4
  - name: kinds
    values: {of: GCHandleDeleted, during: work, where: {$top: {contains: GCHandle}}, field: HandleType, are: [Weak, WeakTrackResurrection, Normal, Pinned]}
  # The size depends on that of a pointer.
  - fields: {of: GCHandleCreated, during: work, are: {ObjectID: {not: 0}, $size: [13, 17]}}

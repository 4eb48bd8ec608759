title: Each kind of handle is reported when it is made and when it is freed, with a stack
subjects: [gc]
rules: [MONO-12, MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gchandle:4"], rundown: true}
steps:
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
  - fields: {of: GCHandleCreated, during: work, are: {ObjectID: {not: 0}, $size: [13, 17]}}

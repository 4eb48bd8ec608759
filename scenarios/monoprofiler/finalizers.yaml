title: Mono writes GCFinalizingObject before each finalizer, and GCFinalizedObject after it
subjects: [gc]
rules: [MONO-10]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gcfinalization:4"]}
steps:
  - finalize: {count: 20}
expect:
  - pairs: {start: GCFinalizingObject, stop: GCFinalizedObject, by: ObjectID, count: {min: 20}}
  - order: {events: [GCFinalizing, GCFinalized], mode: cycle}

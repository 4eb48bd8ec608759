title: Each throw is followed by the clause that catches the same object
rules: [MONO-9]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:0x8000:4"]}
steps:
  - throw: {count: 3}
expect:
  - pairs:
      start: ExceptionThrow
      stop: ExceptionClause
      by: ObjectID
      same: [TypeID]
      count: 3
  - fields: {of: ExceptionClause, are: {ClauseType: 0, MethodID: {not: 0}}}

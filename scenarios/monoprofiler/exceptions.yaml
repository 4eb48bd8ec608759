title: With Mono's `exception` profiler option, each ExceptionThrow is followed by an ExceptionClause for the same object
subjects: [exceptions]
rules: [MONO-1, MONO-9]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:exception:4"]}
steps:
  - throw: {count: 3}
  - {throw: {}, as: one}
expect:
  - pairs: {start: ExceptionThrow, stop: ExceptionClause, by: ObjectID, same: [TypeID], count: 4}
    rule: MONO-9
  # ClauseType 0 is a catch clause.
  - fields: {of: ExceptionClause, are: {ClauseType: 0, MethodID: {not: 0}}}
  - golden: {name: monoprofiler/exceptions, of: [ExceptionThrow, ExceptionClause], during: one}

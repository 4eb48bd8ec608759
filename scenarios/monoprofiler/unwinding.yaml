title: An exception leaves a traced method through its finally clause, after the filter has run
subjects: [exceptions]
rules: [MONO-9, MONO-14]
requires: [events.mono-profiler]
env:
  # The callspec limits method tracing to the type Traced. The second variable turns off the browser sampler's own events.
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception --diagnostic-mono-profiler-callspec=T:Traced
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=none
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:exception+methodtracing:4"]}
steps:
  # The first call does the runtime's one-time work, so that the second has only its own events.
  - code: {file: unwinding.cs, method: ThrowThroughFilterAndFinally}
  - code: {file: unwinding.cs, method: ThrowThroughFilterAndFinally}
    as: work
expect:
  - pairs: {start: MethodEnter, stop: MethodExceptionLeave, during: work, by: MethodID, count: 1}
  # None is Mono's name for a catch clause.
  - values: {of: ExceptionClause, during: work, field: ClauseType, are: [Filter, Finally, None]}
    rule: MONO-9
  - absent: {of: MethodLeave}

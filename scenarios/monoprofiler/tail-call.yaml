title: A tail call writes MethodTailCall instead of the caller's MethodLeave
subjects: [jit]
rules: [MONO-14]
requires: [events.mono-profiler]
env:
  # The callspec limits method tracing to the type Traced. The second variable turns off the browser sampler's own events.
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable --diagnostic-mono-profiler-callspec=T:Traced
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=none
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  - code: {file: tail-call.cs, method: TailCall}
    as: work
    reply: {result: 7}
expect:
  - order: {mode: exact, events: [MethodEnter, MethodTailCall, MethodEnter, MethodLeave]}
  - pairs: {start: MethodEnter, stop: [MethodTailCall, MethodLeave], by: MethodID, count: 2}
  # The payload is the MethodID.
  - fields: {of: MethodTailCall, are: {$size: 8}}

title: With Mono's method tracing, a method that catches its own exception writes one MethodLeave
subjects: [exceptions]
rules: [MONO-9]
requires: [events.mono-profiler]
env:
  # The callspec limits method tracing to the type Traced. The second variable turns off the browser sampler's own events.
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable --diagnostic-mono-profiler-callspec=T:Traced
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=none
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  - code: {file: catching-method.cs, method: CatchInside}
    as: work
expect:
  - values: {of: [MethodEnter, MethodLeave, MethodExceptionLeave], field: $name, are: [MethodEnter, MethodLeave]}

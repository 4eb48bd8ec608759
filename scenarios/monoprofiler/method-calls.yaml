title: A call specification that names a type reports each call of its methods, and no other
rules: [MONO-9]
requires: [events.mono-profiler]
env:
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable --diagnostic-mono-profiler-callspec=T:EpConform.Agent.Workloads
  # A method that is instrumented for the browser's sampler has a MethodEnter too.
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=none
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  - emit: {depth: 2}
expect:
  - pairs: {start: MethodEnter, stop: MethodLeave, by: MethodID, count: 3, depth: 3}
  - golden: {name: monoprofiler/method-calls, of: [MethodEnter, MethodLeave]}

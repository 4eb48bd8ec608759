title: A Mono callspec that names a type reports each call of that type's methods, and no other
rules: [MONO-9]
requires: [events.mono-profiler]
env:
  MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable --diagnostic-mono-profiler-callspec=T:EpConform.Agent.Workloads
  # A method that is instrumented for the browser's sampler has a MethodEnter too.
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=none
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  # Calls Workloads.Descend twice, and then Workloads.Emit.
  - emit: {depth: 2}
expect:
  - pairs: {start: MethodEnter, stop: MethodLeave, by: MethodID, count: 3, depth: 3}
  - golden: {name: monoprofiler/method-calls, of: [MethodEnter, MethodLeave]}

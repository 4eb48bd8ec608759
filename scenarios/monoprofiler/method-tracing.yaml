title: With the Mono callspec `all`, each MethodEnter has a matching MethodLeave
rules: [MONO-9]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable --diagnostic-mono-profiler-callspec=all}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  - sleep: {ms: 0, threads: 1, depth: 4}
expect:
  - pairs:
      start: MethodEnter
      stop: MethodLeave
      thread: other
      by: MethodID
      depth: {min: 5}

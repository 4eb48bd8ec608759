title: MethodInfo.Invoke writes MethodBeginInvoke and MethodEndInvoke
rules: [MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:methodtracing:4"]}
steps:
  - code: {file: invocations.cs, method: Invoke}
    as: work
expect:
  - pairs: {start: MethodBeginInvoke, stop: MethodEndInvoke, during: trace, by: MethodID}
  # The payload ($size bytes) is the MethodID, and the event has no stack ($frames).
  - fields: {of: [MethodBeginInvoke, MethodEndInvoke], are: {$size: 8, $frames: 0}}

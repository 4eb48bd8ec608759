title: Each JitBegin ends in JitDone, or in JitFailed if the method cannot be compiled
subjects: [jit]
rules: [MONO-4]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:jit:4"]}
steps:
  - jit: {method: plain}
    reply: {compiled: true}
  - jit: {method: broken}
    reply: {compiled: false}
expect:
  - pairs: {start: JitBegin, stop: [JitDone, JitFailed], by: MethodID, same: [ModuleID, MethodToken]}
  - count: {of: JitFailed, equals: 1}

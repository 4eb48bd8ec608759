title: A method's JitBegin, JitDone and JitDoneVerbose name the same method
subjects: [jit]
rules: [MONO-2, MONO-4]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:jit:5"]}
steps:
  - jit: {method: generic}
  - {jit: {method: plain}, as: plain}
expect:
  - pairs: {start: JitBegin, stop: JitDone, during: plain, by: MethodID, same: [ModuleID, MethodToken]}
  - golden: {name: monoprofiler/jit-begin, of: JitDoneVerbose, where: {MethodNamespace: EpConform.Agent.Compiled}}
    rule: MONO-2

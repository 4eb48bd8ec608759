title: JitDoneVerbose follows JitDone at level 5, and is absent at level 4
subjects: [jit]
rules: [MONO-2]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:jit:${level}"]}
steps:
  - jit: {method: plain}
expect:
  - order: {events: "${events}", mode: cycle, per: thread}
  - fields: {of: JitDone, are: {$version: 1, $level: 4}}
cases:
  level-4:
    with: {level: 4, events: [JitDone]}
    expect:
      - absent: {of: JitDoneVerbose, during: trace}
  level-5:
    with: {level: 5, events: [JitDone, JitDoneVerbose]}
    expect:
      - pairs: {start: JitDone, stop: JitDoneVerbose, by: MethodID}
      - count:
          of: JitDoneVerbose
          where: {MethodNamespace: EpConform.Agent.Compiled, MethodName: Plain, $level: 5}
          equals: 1

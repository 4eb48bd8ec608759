title: Mono's profiler provider writes no events unless MONO_DIAGNOSTICS enables it
subjects: [config]
rules: [MONO-1]
requires: [events.mono-profiler]
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gc:4"]}
steps:
  - gc
expect:
  # GCEventType 0 is the start of a GC.
  - count: {of: GCEvent, where: {GCEventType: 0}, equals: "${starts}"}
cases:
  unset: {with: {starts: 0}}
  enable: {env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}, with: {starts: 1}}
  alloc: {env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=alloc}, with: {starts: 1}}
  last-word-wins:
    env: {MONO_DIAGNOSTICS: "--diagnostic-mono-profiler=enable,disable"}
    with: {starts: 0}

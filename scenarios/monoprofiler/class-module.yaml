title: Mono's ClassLoading and ClassLoaded have the same ModuleID
subjects: [loader]
rules: [MONO-11]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:typeloading:5"]}
steps:
  - load-type: {type: plain}
expect:
  - pairs: {start: ClassLoading, stop: ClassLoaded, by: ClassID, same: [ModuleID]}

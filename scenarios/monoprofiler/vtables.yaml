title: A vtable writes VTableLoading and then VTableLoaded
subjects: [loader]
rules: [MONO-4]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:typeloading:5"]}
steps:
  - jit: {method: plain}
expect:
  - pairs: {start: VTableLoading, stop: VTableLoaded, by: VTableID, same: [ClassID, AppDomainID]}
  - appears: {of: ClassLoaded, where: {ClassName: EpConform.Agent.Compiled}, field: ClassID, in: {of: VTableLoaded}}
  # The payload is VTableID, ClassID and AppDomainID.
  - fields: {of: [VTableLoading, VTableLoaded], are: {$size: 24}}

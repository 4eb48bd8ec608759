title: Mono's profiler and runtime providers both report a module before its assembly
subjects: [loader]
rules: [MONO-7]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:loader:4", "Microsoft-Windows-DotNETRuntime:loader:4"]}
steps:
  - load: {name: EpConform.Unlisted}
  - {load: {name: EpConform.Listed}, as: load}
cases:
  order:
    expect:
      - order: {during: load, mode: exact, events: [ModuleLoaded, ModuleLoad, DomainModuleLoad, AssemblyLoaded, AssemblyLoad]}
      - count: {of: [ModuleLoaded, ModuleLoad, DomainModuleLoad, AssemblyLoaded], during: load, distinct: ModuleID, equals: 1}
  assembly-id:
    expect:
      - count: {of: [ModuleLoad, DomainModuleLoad, AssemblyLoaded, AssemblyLoad], during: load, distinct: AssemblyID, equals: 1}

title: Mono's profiler provider reports an assembly's module and then the assembly, on the first load only
subjects: [loader]
rules: [MONO-7]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:loader:5"]}
steps:
  # A first load brings in the assemblies that the step itself needs.
  - load: {name: EpConform.Unlisted}
  - load: {name: EpConform.Listed}
    as: first
  - load: {name: EpConform.Listed}
    as: again
expect:
  - order:
      during: first
      events: [ModuleLoading, ModuleLoaded, AssemblyLoading, AssemblyLoaded]
      mode: exact
  - count: {of: ["Microsoft-DotNETRuntimeMonoProfiler/*"], during: first, distinct: ModuleID, equals: 1}
  - fields: {of: ModuleLoaded, during: first, are: {ModuleName: {ends-with: EpConform.Listed.dll}}}
  - fields:
      of: AssemblyLoaded
      during: first
      are: {AssemblyName: {starts-with: "EpConform.Listed, Version=1.0.0.0"}}
  - absent: {of: "Microsoft-DotNETRuntimeMonoProfiler/*", during: again}
  - golden: {name: monoprofiler/loader-events, of: "Microsoft-DotNETRuntimeMonoProfiler/*", during: first}

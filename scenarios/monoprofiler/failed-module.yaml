title: An invalid module writes ModuleFailed, and a module without an assembly writes ModuleUnloaded
subjects: [loader]
rules: [MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:loader:5"]}
steps:
  # The first call loads what the method itself needs, so that the second has only its own events.
  - code: {file: bad-images.cs, method: "${method}"}
  - code: {file: bad-images.cs, method: "${method}"}
    as: work
    reply: {result: BadImageFormatException}
expect:
  - order: {during: work, mode: exact, events: "${events}"}
  - count: {of: "Microsoft-DotNETRuntimeMonoProfiler/*", during: work, distinct: ModuleID, equals: 1}
cases:
  junk: {with: {method: LoadJunk, events: [ModuleLoading, ModuleFailed, ModuleUnloading, ModuleUnloaded]}}
  no-assembly: {with: {method: LoadModuleWithoutAssembly, events: [ModuleLoading, ModuleLoaded, ModuleUnloading, ModuleUnloaded]}}

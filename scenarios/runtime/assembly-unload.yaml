title: A collectible assembly and its module write load and unload events
subjects: [loader]
rules: [RUNTIME-17]
requires: [events.jit]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:loader:4"]
steps:
  # Loads EpConform.Dependency into a collectible AssemblyLoadContext, and unloads it.
  - unload
expect:
  - order: {mode: exact, events: [AssemblyLoad, ModuleLoad, ModuleUnload, AssemblyUnload]}
  - count: {of: [AssemblyLoad, ModuleLoad, ModuleUnload, AssemblyUnload], distinct: AssemblyID, equals: 1}
  - name: assembly
    fields:
      of: [AssemblyLoad, AssemblyUnload]
      are: {FullyQualifiedAssemblyName: {starts-with: "EpConform.Dependency, Version=1.0.0.0"}, AssemblyFlags: Collectible}
  - name: module
    fields: {of: [ModuleLoad, ModuleUnload], are: {ModuleILPath: {path: EpConform.Dependency.dll}}}

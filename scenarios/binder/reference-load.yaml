title: A load caused by JIT compilation names the requesting assembly
subjects: [loader]
rules: [BINDER-3]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - context: {name: custom}
  - handler: {on: load, context: custom, result: plugin}
  # `use` calls into the assembly, so the JIT has to load EpConform.Dependency.
  - load: {name: EpConform.Plugin, context: custom, use: true}
    reply: {loaded: 1}
expect:
  - pairs: {start: AssemblyLoadStart, stop: AssemblyLoadStop, by: $activity, depth: 2}
  - count:
      of: AssemblyLoadStop
      where:
        AssemblyName: {starts-with: "EpConform.Dependency, Version=1.0.0.0"}
        RequestingAssembly: {starts-with: "EpConform.Plugin, Version=1.0.0.0"}
        AssemblyLoadContext: {starts-with: '"custom"'}
        RequestingAssemblyLoadContext: {starts-with: '"custom"'}
        Success: true
      equals: 1

title: Rundown leaves out an assembly that has been unloaded
subjects: [loader]
rules: [RUNDOWN-2]
requires: [rundown.methods]
session: {providers: ["Microsoft-Windows-DotNETRuntime:loader:4"], rundown: true}
steps:
  # Loads EpConform.Dependency into a collectible AssemblyLoadContext, and unloads it.
  - unload
anchors:
  library: &library {FullyQualifiedAssemblyName: {starts-with: EpConform.Dependency}}
expect:
  - count: {of: AssemblyLoad, where: *library, equals: 1}
  - absent: {of: AssemblyDCEnd, during: trace, where: *library}
  - count: {of: AssemblyDCEnd, during: trace, min: 1}

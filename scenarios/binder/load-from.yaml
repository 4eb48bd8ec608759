title: Assembly.LoadFrom's resolve handler is reported, whether or not it tracks the requesting assembly
subjects: [loader]
rules: [BINDER-9]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  # Assembly.LoadFrom, and then a call into the assembly, which makes the runtime load its dependency.
  - load: {name: EpConform.Plugin, by: from, use: true}
    reply: {loaded: 1}
  - load: {name: Missing, by: type}
    reply: {failed: 1}
expect:
  - values: {of: AssemblyLoadFromResolveHandlerInvoked, field: IsTrackedLoad, are: [true, false]}
  - name: tracked
    fields:
      of: AssemblyLoadFromResolveHandlerInvoked
      where: {IsTrackedLoad: true}
      are:
        AssemblyName: {starts-with: "EpConform.Dependency,", ends-with: PublicKeyToken=null}
        RequestingAssemblyPath: {path: plugins/EpConform.Plugin.dll}
        ComputedRequestedAssemblyPath: {path: plugins/EpConform.Dependency.dll}
  - name: untracked
    fields:
      of: AssemblyLoadFromResolveHandlerInvoked
      where: {IsTrackedLoad: false}
      are:
        AssemblyName: {starts-with: "Missing,"}
        RequestingAssemblyPath: {path: epconform-agent.dll}
        ComputedRequestedAssemblyPath: ["", "NULL"]

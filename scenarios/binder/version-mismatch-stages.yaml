title: An assembly whose version is too low ends probing, and only the resolve handlers run after it
subjects: [loader]
rules: [BINDER-5]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - load: {name: EpConform.Listed}
  - load: {name: EpConform.Listed, version: 99.0.0.0}
    as: too-new
    reply: {failed: 1}
expect:
  - values:
      of: ResolutionAttempted
      during: too-new
      field: Stage
      are: [FindInLoadContext, AssemblyLoadContextResolvingEvent, AppDomainAssemblyResolveEvent]
  - name: says-what-it-found
    fields:
      of: ResolutionAttempted
      during: too-new
      where: {Stage: FindInLoadContext}
      are:
        Result: {not: [Success, AssemblyNotFound]}
        ResultAssemblyName: {starts-with: "EpConform.Listed, Version=1.0.0.0"}
        ErrorMessage: {contains: 99.0.0.0}
  - values: {of: AssemblyLoadStop, field: Success, are: [true, false]}

title: The default AssemblyLoadContext writes ResolutionAttempted for each stage that it tries, in order
subjects: [loader]
rules: [BINDER-5]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - load: {name: "${name}"}
expect:
  - name: stages
    values: {of: ResolutionAttempted, field: Stage, are: "${stages}"}
  - name: results
    values: {of: ResolutionAttempted, field: Result, are: "${results}"}
  - fields: {of: ResolutionAttempted, are: {AssemblyName: {starts-with: "${name},"}, AssemblyLoadContext: Default}}
cases:
  application:
    with:
      name: EpConform.Listed
      stages: [FindInLoadContext, ApplicationAssemblies]
      results: [AssemblyNotFound, Success]
  missing:
    with:
      name: Missing
      stages: [FindInLoadContext, ApplicationAssemblies, AssemblyLoadContextResolvingEvent, AppDomainAssemblyResolveEvent]
      results: [AssemblyNotFound, AssemblyNotFound, AssemblyNotFound, AssemblyNotFound]

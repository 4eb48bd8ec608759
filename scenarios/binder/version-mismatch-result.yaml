title: An assembly whose version is too low has the Result IncompatibleVersion
subjects: [loader]
rules: [BINDER-6]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - load: {name: EpConform.Listed, version: 99.0.0.0}
    reply: {failed: 1}
expect:
  - name: result
    values: {of: ResolutionAttempted, where: {Stage: ApplicationAssemblies}, field: Result, are: [IncompatibleVersion]}

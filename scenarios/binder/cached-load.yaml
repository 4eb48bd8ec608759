title: A repeated load has Cached=true, and no ResolutionAttempted or KnownPathProbed event
subjects: [loader]
rules: [BINDER-4]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - load: {name: EpConform.Listed}
  - load: {name: EpConform.Listed}
    as: again
  # Through Type.GetType.
  - load: {name: EpConform.Listed, by: type}
  # The cache is keyed on the whole name, so a name with a version misses it, and is found in the load context.
  - load: {name: EpConform.Listed, version: 1.0.0.0}
    as: with-version
expect:
  - values: {of: AssemblyLoadStop, field: Cached, are: [false, true, true, false]}
  - order: {events: [AssemblyLoadStart, AssemblyLoadStop], during: again, mode: exact}
  - absent: {of: [ResolutionAttempted, KnownPathProbed], during: again}
  - name: found-in-context
    values: {of: ResolutionAttempted, during: with-version, field: Stage, are: [FindInLoadContext]}
  - golden: {name: binder/cached-load, ignore: [ErrorMessage]}

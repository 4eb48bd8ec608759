title: A repeated load is traced as cached, with no stages and no probes
subjects: [loader]
rules: [BINDER-4]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - load: {name: EpConform.Listed}
  - load: {name: EpConform.Listed}
    as: again
  - load: {name: EpConform.Listed, by: type}
  # The cache is keyed on the whole name, so this one has to look in the context.
  - load: {name: EpConform.Listed, version: 1.0.0.0}
    as: with-version
expect:
  - values: {of: AssemblyLoadStop, field: Cached, are: [false, true, true, false]}
  - order: {events: [AssemblyLoadStart, AssemblyLoadStop], during: again, mode: exact}
  - absent: {of: [ResolutionAttempted, KnownPathProbed], during: again}
  - name: found-in-context
    values: {of: ResolutionAttempted, during: with-version, field: Stage, are: [FindInLoadContext]}
  - golden: {name: binder/cached-load, ignore: [ErrorMessage]}

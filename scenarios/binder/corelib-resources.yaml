title: Loads of System.Private.CoreLib and its satellite are untraced only directly after another load's start event
subjects: [loader]
rules: [BINDER-11]
requires: [events.binder]
# PREDEFINED_CULTURES_ONLY=0 allows cultures such as fr-FR without ICU.
# Another culture would load resources for exception messages.
env: {DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - load: {name: System.Private.CoreLib.resources, culture: it-IT}
    as: on-its-own

  # Each Resolving handler loads its `nested` assembly, inside the load of Missing.
  - handler: {on: resolving, nested: System.Private.CoreLib.resources, culture: fr-FR}
  - handler: {on: resolving, nested: System.Private.CoreLib}
  # This load's stop event clears the runtime's recursion guard, so the next load is traced again.
  - handler: {on: resolving, nested: EpConform.Listed}
  - handler: {on: resolving, nested: System.Private.CoreLib.resources, culture: de-DE}
  - load: {name: Missing}
    as: inside
expect:
  - name: traced-on-its-own
    values: {of: AssemblyLoadStart, during: on-its-own, field: AssemblyName, are: [{contains: Culture=it-IT}]}
  - name: guarded-inside
    values:
      of: AssemblyLoadStart
      during: inside
      field: AssemblyName
      are: [{starts-with: "Missing,"}, {starts-with: "EpConform.Listed,"}, {contains: Culture=de-DE}]
  - pairs: {start: AssemblyLoadStart, stop: AssemblyLoadStop, by: $activity, count: 4, depth: 2}
  - golden: {name: binder/corelib-resources, ignore: [ErrorMessage]}

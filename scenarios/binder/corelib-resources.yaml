title: Loads of System.Private.CoreLib and its satellite are untraced only directly after another load's start event
subjects: [loader]
rules: [BINDER-11]
requires: [events.binder]
# Another culture would load resources for exception messages.
env: {DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - load: {name: System.Private.CoreLib.resources, culture: it-IT}
    as: on-its-own

  - handler: {on: resolving, nested: System.Private.CoreLib.resources, culture: fr-FR}
  - handler: {on: resolving, nested: System.Private.CoreLib}
  # This load's stop event lifts the guard, so the next one is traced again.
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

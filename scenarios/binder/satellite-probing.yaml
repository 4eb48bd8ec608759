title: A satellite assembly is probed for in the application path, then in culture folders beside its parent assembly
subjects: [loader]
rules: [BINDER-10]
requires: [events.binder]
# PREDEFINED_CULTURES_ONLY=0 allows cultures such as fr-FR without ICU.
env: {DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - context: {name: custom}
  - load: {name: EpConform.Plugin, by: path, context: "${context}"}
  - load: {name: "${parent}.resources", culture: "${culture}", context: "${context}"}
    as: satellite
expect:
  - name: paths
    values:
      of: KnownPathProbed
      during: satellite
      where: {Source: "${source}"}
      field: FilePath
      are: "${paths}"
  - name: results
    values: {of: KnownPathProbed, during: satellite, where: {Source: "${source}"}, field: Result, are: "${results}"}
anchors:
  - &missing {not: 0}
cases:
  application-path:
    with: {parent: EpConform.Unlisted, culture: fr-FR, context: default, source: AppPaths, results: [0],
           paths: [{path: fr-FR/EpConform.Unlisted.resources.dll}]}
  default-context:
    with: {parent: EpConform.Plugin, culture: de-DE, context: default, source: SatelliteSubdirectory, results: [0],
           paths: [{path: plugins/de-DE/EpConform.Plugin.resources.dll}]}
  custom-context:
    with: {parent: EpConform.Plugin, culture: de-DE, context: custom, source: SatelliteSubdirectory, results: [0],
           paths: [{path: plugins/de-DE/EpConform.Plugin.resources.dll}]}
  lower-case:
    unless: [files.any-case]
    with: {parent: EpConform.Plugin, culture: fr-CA, context: custom, source: SatelliteSubdirectory, results: [*missing, 0],
           paths: [{path: plugins/fr-CA/EpConform.Plugin.resources.dll}, {path: plugins/fr-ca/EpConform.Plugin.resources.dll}]}
  missing:
    unless: [files.any-case]
    with: {parent: EpConform.Plugin, culture: it-IT, context: custom, source: SatelliteSubdirectory, results: [*missing, *missing],
           paths: [{path: plugins/it-IT/EpConform.Plugin.resources.dll}, {path: plugins/it-it/EpConform.Plugin.resources.dll}]}
  missing-in-any-case:
    requires: [files.any-case]
    with: {parent: EpConform.Plugin, culture: it-IT, context: custom, source: SatelliteSubdirectory, results: [*missing],
           paths: [{path: plugins/it-IT/EpConform.Plugin.resources.dll}]}

title: Each path that the binder probes writes KnownPathProbed, with its source and its result
subjects: [loader]
rules: [BINDER-10]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies. EpConform.Unlisted is only in its folder.
steps:
  - load: {name: EpConform.Listed}
  - load: {name: EpConform.Unlisted}
  - load: {name: Missing}
anchors:
  # A runtime may also look for native images, or for an .exe.
  - &probes {of: KnownPathProbed, where: {Source: {not: AppNativeImagePaths}, FilePath: {not: {ends-with: .exe}}}}
expect:
  - name: paths
    values:
      <<: *probes
      field: FilePath
      are:
        - {path: EpConform.Listed.dll}
        - {path: EpConform.Unlisted.dll}
        - {path: Missing.dll}
  - name: bundled-sources
    when: [host.single-file]
    values: {<<: *probes, field: Source, are: [Bundle, AppPaths, AppPaths]}
  - name: sources
    unless: [host.single-file]
    values: {<<: *probes, field: Source, are: [ApplicationAssemblies, AppPaths, AppPaths]}
  # -2147024894 is 0x80070002, the HRESULT for a missing file.
  - name: results
    values: {<<: *probes, field: Result, are: [0, 0, -2147024894]}

title: Each path that is tried is reported, with its source and its result
rules: [BINDER-10]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x4:4"]
steps:
  - load: {name: EpConform.Listed}
  - load: {name: EpConform.Unlisted}
  - load: {name: Missing}
expect:
  - name: paths
    values:
      of: KnownPathProbed
      field: FilePath
      are:
        - {ends-with: /EpConform.Listed.dll}
        - {ends-with: /EpConform.Unlisted.dll}
        - {ends-with: /Missing.dll}
        - {ends-with: /Missing.exe}
  - name: sources
    values: {of: KnownPathProbed, field: Source, are: [ApplicationAssemblies, AppPaths, AppPaths, AppPaths]}
  # -2147024894 is 0x80070002, the HRESULT for a missing file.
  - name: results
    values: {of: KnownPathProbed, field: Result, are: [0, 0, -2147024894, -2147024894]}

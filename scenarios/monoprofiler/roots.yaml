title: Mono writes GCRootRegister and GCRootUnregister for a GC root
subjects: [gc]
rules: [MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gcroot:4"]}
steps:
  - code: {file: roots.cs, method: RegisterRoots}
    as: work
expect:
  # RootType 3 is static fields. The sizes are those of one pointer.
  - count: {of: GCRootRegister, during: work, where: {RootKeyName: Static Fields, RootSize: [4, 8], RootType: 3}, min: 1}
  - fields: {of: GCRootUnregister, during: work, are: {RootID: {not: 0}, $size: [4, 8], $frames: 0}}

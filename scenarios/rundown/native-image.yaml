title: NativeAOT's rundown lists its one native module, with the build id, and nothing else
subjects: [loader]
rules: [RUNDOWN-4]
requires: [rundown.image]
session: {via: [ipc, startup], providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  # DCEndInit, ModuleDCEnd and DCEndComplete.
  - values: {of: "Microsoft-Windows-DotNETRuntimeRundown/*", during: trace, field: $id, are: [148, 154, 146]}
  - fields:
      of: ModuleDCEnd
      during: trace
      are:
        $version: 3
        AssemblyID: 0
        ModuleFlags: Native
        ModuleILPath: ""
        ModuleNativePath: {matches: "([A-Za-z]:)?[/\\\\].*"}
        NativeBuildID: {matches: "[0-9A-F]+"}

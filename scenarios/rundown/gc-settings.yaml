title: Rundown tells how the collector is set up
rules: [RUNDOWN-21]
requires: [rundown.gc-settings]
env: {DOTNET_GCHeapHardLimit: "0x20000000", DOTNET_GCLOHThreshold: "0x30000"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x0:1"], rundown: true}
steps:
  - gc
expect:
  - fields: {of: GCSettingsRundown, during: trace, are: {HardLimit: 0x20000000, LOHThreshold: 0x30000}}

title: Rundown reports the GC's settings
subjects: [gc]
rules: [RUNDOWN-21]
requires: [rundown.gc-settings]
# These hold on every CPU. A 32-bit process has no hard limit before .NET 10.
env: {DOTNET_GCHighMemPercent: "0x55", DOTNET_GCgen0size: "0x2000000", DOTNET_GCLOHThreshold: "0x30000"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x0:1"], rundown: true}
steps:
  - gc
expect:
  - fields: {of: GCSettingsRundown, during: trace, are: {HighMemPercentConfig: 0x55, Gen0MinBudgetConfig: 0x2000000, LOHThreshold: 0x30000}}

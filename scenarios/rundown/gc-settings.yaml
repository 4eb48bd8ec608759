title: Rundown reports the GC's settings
subjects: [gc]
rules: [RUNDOWN-21]
requires: [rundown.gc-settings]
env:
  DOTNET_GCHighMemPercent: "0x55"
  DOTNET_GCgen0size: "0x2000000"
  DOTNET_GCGen0MaxBudget: "0x1800000"
  DOTNET_GCLOHThreshold: "0x30000"
  DOTNET_GCTotalPhysicalMemory: "0x30000000"
  DOTNET_GCNoAffinitize: "1"
  DOTNET_GCHeapHardLimit: "0x20000000"
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x0:1"], rundown: true}
steps:
  - gc
expect:
  - fields: {of: GCSettingsRundown, during: trace, are: {HighMemPercentConfig: 0x55, Gen0MinBudgetConfig: 0x2000000, LOHThreshold: 0x30000}}
  # Bit 4 says that the GC's threads have no affinity.
  - name: memory
    fields: {of: GCSettingsRundown, during: trace, are: {Gen0MaxBudgetConfig: 0x1800000, PhysicalMemoryConfig: 0x30000000, BitSettings: {has-flags: 0x10}}}
  # A 32-bit process has no hard limit before .NET 10.
  - name: limit
    unless: [gc.segments]
    fields: {of: GCSettingsRundown, during: trace, are: {HardLimit: 0x20000000}}

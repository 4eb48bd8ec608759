title: A hot method is recompiled at tier 1 in the background, and each version has its own ReJITID and IL map
rules: [JIT-5, JIT-6]
requires: [events.jit.detail]
# The numbers are hexadecimal: 20 ms, and 2048 calls. With so high a threshold, little else is compiled again.
env:
  DOTNET_TieredCompilation: "1"
  DOTNET_TieredPGO: "0"
  DOTNET_TC_CallCountingDelayMs: "14"
  DOTNET_TC_CallCountThreshold: "800"
  DOTNET_TC_QuickJit: "1"
  DOTNET_TC_CallCounting: "1"
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit+jittedmethodiltonativemap+compilation:5"]}
anchors:
  - &ours {MethodID: "${hot.id}"}
steps:
  - {code: {file: methods.cs, method: CallUntilHot}, as: hot}
  - code: {file: methods.cs, method: CallUntilHot}
    repeat: 2000
    until: {of: MethodILToNativeMap, where: *ours, count: 1}
expect:
  # Bits 7 to 9 of the flags are the tier: 3 is tier 0 (QuickJitted), and 4 is tier 1.
  - name: tiers
    values: {of: MethodLoadVerbose, where: *ours, field: MethodFlags, are: [0x188, 0x208]}
  - name: background
    fields: {of: MethodLoadVerbose, where: {<<: *ours, MethodFlags: Jitted|0x200}, are: {ReJITID: {not: 0}, $thread: {not: "${thread}"}}}
  - name: maps
    appears:
      of: MethodLoadVerbose
      where: {<<: *ours, MethodFlags: Jitted|0x200}
      field: [MethodID, ReJITID]
      in: {of: MethodILToNativeMap}
    rule: JIT-6

title: On-stack replacement of a long loop writes a second load event for the same method
rules: [JIT-8]
requires: [events.jit.osr]
env:
  DOTNET_TieredCompilation: "1"
  DOTNET_TC_QuickJitForLoops: "1"
  DOTNET_TieredPGO: "0"
  DOTNET_TC_QuickJit: "1"
  DOTNET_TC_OnStackReplacement: "1"
  DOTNET_TC_CallCounting: "1"
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit+jittedmethodiltonativemap:5"], rundown: true}
anchors:
  - &ours {MethodID: "${loop.id}"}
steps:
  - {code: {file: methods.cs, method: RunLoop, args: [200000]}, as: loop}
expect:
  # Bits 7 to 9 of the flags are the tier: 3 is tier 0 (QuickJitted), and 5 is its OSR version.
  - name: tiers
    values: {of: MethodLoadVerbose, where: *ours, thread: agent, field: MethodFlags, are: [0x188, 0x288]}
  - name: two-bodies
    count: {of: MethodLoadVerbose, where: *ours, distinct: MethodStartAddress, equals: 2}
  - name: rundown
    count: {of: MethodDCEndVerbose, during: trace, where: *ours, distinct: MethodStartAddress, equals: 2}

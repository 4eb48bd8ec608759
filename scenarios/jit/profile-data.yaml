title: PGO instrumentation data is written when the process exits
rules: [JIT-12]
requires: [events.jit.detail]
env:
  DOTNET_TieredCompilation: "1"
  DOTNET_TieredPGO: "1"
  DOTNET_TC_QuickJitForLoops: "1"
  # Without this, a loop is instrumented from its first call only on a CPU that has on-stack replacement.
  DOTNET_TieredPGO_InstrumentOnlyHotCode: "0"
  DOTNET_TC_QuickJit: "1"
  DOTNET_TC_CallCounting: "1"
session: {via: startup, providers: ["Microsoft-Windows-DotNETRuntime:jitinstrumentationdata:5"]}
steps:
  - {code: {file: methods.cs, method: RunLoop, args: [100]}, as: loop}
expect:
  - fields:
      of: JitInstrumentationDataVerbose
      during: trace
      where: {MethodID: "${loop.id}"}
      # The highest bit of MethodFlags marks the last part of a method's data, and the rest count the parts.
      are: {MethodFlags: 0x80000000, MethodToken: "${loop.token}", MethodNamespace: Subjects, MethodName: Loop, DataSize: {min: 1}}

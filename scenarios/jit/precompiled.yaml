title: A ReadyToRun method writes entry point events, and is not JIT-compiled
rules: [JIT-9]
requires: [events.jit.detail]
env: {DOTNET_ReadyToRun: "1"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit+compilationdiagnostic:5"]}
anchors:
  - &ours {MethodNamespace: System.Globalization.ISOWeek, MethodName: GetWeeksInYear}
steps:
  - {code: {file: precompiled.cs, method: CallPrecompiled}, as: call}
expect:
  - name: found
    values: {of: R2RGetEntryPoint, where: *ours, field: EntryPoint, are: [{not: 0}]}
  - name: asked-first
    order: {where: {MethodID: "${call.result}"}, events: [R2RGetEntryPointStart, R2RGetEntryPoint]}
  - name: not-compiled
    absent: {of: MethodJittingStarted, where: *ours}

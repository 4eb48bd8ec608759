title: Tiered compilation reports its pauses, resumptions and background JIT work
rules: [JIT-7]
requires: [events.jit.detail]
# The numbers are hexadecimal: 20 ms, and 2048 calls. With so high a threshold, little else is compiled again.
env:
  DOTNET_TieredCompilation: "1"
  DOTNET_TC_CallCountingDelayMs: "14"
  DOTNET_TC_CallCountThreshold: "800"
  DOTNET_TC_QuickJit: "1"
  DOTNET_TC_CallCounting: "1"
session: {via: startup, providers: ["Microsoft-Windows-DotNETRuntime:compilation:4"]}
steps:
  - {code: {file: methods.cs, method: CallUntilHot}, repeat: 2000, until: {of: TieredCompilationBackgroundJitStop, where: {JittedMethodCount: {min: 1}}, count: 1, required: true}}
expect:
  - name: paused-first
    count: {of: TieredCompilationPause, during: trace, min: 1}
  - name: resumed
    fields: {of: TieredCompilationResume, during: trace, are: {NewMethodCount: {max: 100000}, $thread: {not: "${thread}"}}}
  # The background thread may also wake to find no method waiting.
  - name: pending
    count: {of: TieredCompilationBackgroundJitStart, during: trace, where: {PendingMethodCount: {min: 1, max: 100000}}, min: 1}
  - name: compiled
    fields: {of: TieredCompilationBackgroundJitStop, during: trace, are: {JittedMethodCount: {max: 100000}}}

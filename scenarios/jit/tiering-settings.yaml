title: A session that starts with the process gets one TieredCompilationSettings event, with the flags in effect
rules: [JIT-13]
requires: [events.jit.detail]
env:
  DOTNET_TieredCompilation: "1"
  DOTNET_TC_QuickJit: "1"
  DOTNET_TC_QuickJitForLoops: "${loops}"
session: {via: [startup, suspended], providers: ["Microsoft-Windows-DotNETRuntime:compilation:4"]}
steps:
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: started}
expect:
  - name: settings
    count: {of: TieredCompilationSettings, during: trace, where: {Flags: "${flags}"}, equals: 1}
cases:
  quick-loops: {with: {loops: "1", flags: {has-flags: QuickJit|QuickJitForLoops}}}
  optimized-loops: {with: {loops: "0", flags: {has-flags: QuickJit, lacks-flags: QuickJitForLoops}}}

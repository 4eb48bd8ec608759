title: Rundown lists each JIT-compiled method with its IL-to-native map, and each module with its domain
subjects: [jit]
rules: [RUNDOWN-20]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x0:1"], rundown: true}
anchors:
  - &ours {MethodID: "${hot.id}"}
steps:
  - {code: {file: ../jit/methods.cs, method: Call, args: [Hot]}, as: hot}
expect:
  - fields: {of: MethodDCEndVerbose, during: trace, where: *ours, are: {MethodToken: "${hot.token}", MethodName: Hot}}
  - name: map
    values: {of: MethodDCEndILToNativeMap, during: trace, where: *ours, field: CountOfMapEntries, are: [{min: 2, max: 20}]}
  - name: domain-modules
    pairs: {start: ModuleDCEnd, stop: DomainModuleDCEnd, during: trace, by: ModuleID, same: [AssemblyID, ModuleILPath], nested: false}

title: A method's JIT events have the handle, token and names that reflection gives, with its IL map and code memory
rules: [JIT-3, JIT-4]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit+jittedmethodiltonativemap+methoddiagnostic:5"]}
anchors:
  - &ours {MethodID: "${hot.id}"}
steps:
  - {code: {file: methods.cs, method: Call, args: [Hot]}, as: hot}
  - {code: {file: methods.cs, method: CallGeneric}, as: generic}
expect:
  - order:
      where: *ours
      events: [MethodJittingStarted, MethodJitMemoryAllocatedForCode, MethodLoadVerbose, MethodILToNativeMap]
  - name: started
    fields:
      of: MethodJittingStarted
      where: *ours
      are: {MethodToken: "${hot.token}", MethodILSize: "${hot.size}", MethodNamespace: Subjects, MethodName: Hot, MethodSignature: "int32  (int32)"}
  - name: memory
    fields:
      of: MethodJitMemoryAllocatedForCode
      where: *ours
      are: {JitHotCodeRequestSize: {min: 1, max: 1000}, AllocatedSizeForJitCode: {min: 1, max: 2000}}
  # 0xFFFFFFFD to 0xFFFFFFFF stand for the epilog, the prolog, and no IL at all.
  - name: map
    fields:
      of: MethodILToNativeMap
      where: *ours
      are:
        ReJITID: 0
        MethodExtent: 0
        CountOfMapEntries: {min: 2, max: 20}
        ILOffsets.0: &offset [{max: "${hot.size}"}, {min: 0xFFFFFFFD}]
        ILOffsets.1: *offset
        NativeOffsets.0: {max: 1000}
    rule: JIT-4
  - name: details
    fields:
      of: MethodDetails
      where: {MethodID: "${generic.id}"}
      are: {TypeID: "${generic.type}", TypeParameterCount: 2, TypeParameters.0: "${generic.first}", TypeParameters.1: "${generic.second}"}

title: An IL stub for a P/Invoke writes ILStubGenerated, naming its managed method
rules: [JIT-11]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:interop:4"]}
steps:
  # It passes "A" to a native function pointer, which returns the first byte.
  - {code: {file: interop-stubs.cs, method: CallNative}, reply: {result: 65}}
  - {code: {file: interop-stubs.cs, method: CallMissingImports}, as: token}
expect:
  - name: delegate
    fields:
      of: ILStubGenerated
      where: {ManagedInteropMethodNamespace: Interop+Measure}
      are: {ManagedInteropMethodName: Invoke, StubFlags: Delegate, StubMethodILCode: {contains: calli}}
  - name: import
    fields:
      of: ILStubGenerated
      where: {ManagedInteropMethodNamespace: Interop, ManagedInteropMethodName: First}
      are:
        ManagedInteropMethodToken: "${token.result}"
        ManagedInteropMethodSignature: "int32(string,int16)"
        NativeMethodSignature: {starts-with: unmanaged, ends-with: ",int16)"}
        StubMethodSignature: "int32(string,int16)"
        StubFlags: 0

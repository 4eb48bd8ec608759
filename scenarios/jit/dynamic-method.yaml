title: A DynamicMethod writes a load event when it is JIT-compiled, and an unload event when its code is freed
rules: [JIT-10]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:jit:5"]}
steps:
  - code: {file: dynamic-method.cs, method: EmitAndCollect, args: [Fleeting]}
expect:
  - pairs:
      start: MethodLoadVerbose
      stop: MethodUnloadVerbose
      where: {MethodName: Fleeting}
      by: MethodID
      same: [MethodStartAddress, MethodSize, MethodFlags]
      nested: false
      count: 1

title: The compiler says what it inlined and which calls it made into jumps, and why not
rules: [JIT-1, JIT-2]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:jittracing:5"]}
steps:
  - code: {file: methods.cs, method: Call, args: [Inliner]}
  - code: {file: methods.cs, method: Call, args: [TailCaller]}
  - code: {file: methods.cs, method: Call, args: [Lender]}
expect:
  - name: inlined
    values: {of: MethodJitInliningSucceeded, where: {MethodBeingCompiledNamespace: Subjects, InlinerName: Inliner}, field: InlineeName, are: [Tiny]}
  - name: not-inlined
    fields:
      of: MethodJitInliningFailed
      where: {MethodBeingCompiledNamespace: Subjects, MethodBeingCompiledName: Inliner}
      are: {InlineeName: Refusing, FailAlways: true, FailReason: {length: {min: 1}}}
  - name: tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallSucceeded
      where: {MethodBeingCompiledNamespace: Subjects}
      are: {MethodBeingCompiledName: TailCaller, CalleeName: Refusing, TailPrefix: false, TailCallType: OptimizedTailCall}
  - name: no-tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallFailed
      where: {MethodBeingCompiledNamespace: Subjects}
      are: {MethodBeingCompiledName: Lender, CalleeName: Borrower, TailPrefix: false, FailReason: {length: {min: 1}}}

title: The JIT reports which calls it inlined or made tail calls, and its reason when it did not
rules: [JIT-1, JIT-2]
requires: [events.jit.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:jittracing:5"]}
steps:
  - code: {file: decisions.cs, method: Call, args: [Inliner]}
  - code: {file: decisions.cs, method: Call, args: [TailCaller]}
  - code: {file: decisions.cs, method: Call, args: [PassesRef]}
expect:
  - name: inlined
    values: {of: MethodJitInliningSucceeded, where: {MethodBeingCompiledNamespace: Decisions, InlinerName: Inliner}, field: InlineeName, are: [Tiny]}
  - name: not-inlined
    fields:
      of: MethodJitInliningFailed
      where: {MethodBeingCompiledNamespace: Decisions, MethodBeingCompiledName: Inliner}
      are: {InlineeName: NotInlinable, FailAlways: true}
  - name: tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallSucceeded
      where: {MethodBeingCompiledNamespace: Decisions}
      are: {MethodBeingCompiledName: TailCaller, CalleeName: NotInlinable, TailPrefix: false, TailCallType: OptimizedTailCall}
    rule: JIT-2
  - name: no-tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallFailed
      where: {MethodBeingCompiledNamespace: Decisions}
      are: {MethodBeingCompiledName: PassesRef, CalleeName: TakesRef, TailPrefix: false}
    rule: JIT-2

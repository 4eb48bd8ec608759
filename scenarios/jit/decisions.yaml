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
  - name: inlinee
    fields: {of: MethodJitInliningSucceeded, where: {InlineeName: Tiny}, are: {InlineeNamespace: Decisions, InlineeNameSignature: &signature "int32  (int32)"}}
  - name: not-inlined
    fields:
      of: MethodJitInliningFailed
      where: {MethodBeingCompiledNamespace: Decisions, MethodBeingCompiledName: Inliner}
      are:
        InlineeNamespace: Decisions
        InlineeName: NotInlinable
        InlineeNameSignature: *signature
        FailAlways: true
        FailReason: noinline per IL/cached result
  - name: tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallSucceeded
      where: {MethodBeingCompiledNamespace: Decisions}
      are:
        MethodBeingCompiledName: TailCaller
        CalleeNamespace: Decisions
        CalleeName: NotInlinable
        CalleeNameSignature: *signature
        TailPrefix: false
        TailCallType: OptimizedTailCall
    rule: JIT-2
  - name: no-tail-call
    unless: [jit.no-tail-calls]
    fields:
      of: MethodJitTailCallFailed
      where: {MethodBeingCompiledNamespace: Decisions}
      are:
        MethodBeingCompiledName: PassesRef
        # The caller is left out when it is the method being compiled.
        CallerNamespace: [Decisions, <null>]
        CallerName: [PassesRef, <null>]
        CallerNameSignature: [*signature, <null>]
        CalleeNamespace: Decisions
        CalleeName: TakesRef
        CalleeNameSignature: "int32  (int32&)"
        TailPrefix: false
        FailReason: Local address taken
    rule: JIT-2

format: 2
title: A program that is heavy on the JIT, generics and the GC gives a complete trace, with tiered compilation and PGO
subjects: [gc, jit]
rules: [PROGRAM-1, PROGRAM-3]
requires: [libraries, threads, events.jit.detail, events.gc.detail]
# Tiered compilation is the runtime's default, but the agent's runtimeconfig.json turns it off.
env: {DOTNET_TieredCompilation: "1"}
session:
  via: suspended
  rundown: true
  providers:
    - "Microsoft-Windows-DotNETRuntime:gc+gchandle+assemblyloader+loader+jit+interop+contention+exception+threading+type\
      +jittedmethodiltonativemap+gcheapsurvivalandmovement+compilation+methoddiagnostic+typediagnostic:5"
    - System.Threading.Tasks.TplEventSource:TaskTransfer+Tasks+TasksFlowActivityIds:4
    - System.Buffers.ArrayPoolEventSource
anchors:
  # Bits 7 to 9 of the flags are the tier, and 4 is tier 1.
  - &optimized {MethodNamespace: Compute, MethodName: Hot, MethodFlags: Jitted|0x200}
steps:
  # 3 workers do 12 rounds each. A round drops one finalizable object and rents one buffer, and every fourth throws.
  - {code: {file: compute.cs, method: Compute.Run, args: [3, 12], ms: 10000}, as: job, rule: PROGRAM-1, reply: {finalized: 36}}
  - code: {file: compute.cs, method: StayHot}
    repeat: 3000
    until: {of: MethodLoadVerbose, where: *optimized, count: 1}
expect:
  - name: collections
    count: {of: GCStart, during: job, min: "${job.collections}"}
  - name: finalizers
    count: {of: GCFinalizersEnd, sum: Count, min: 36}
  - name: exceptions
    count: {of: ExceptionThrown, where: {ExceptionType: System.FormatException}, equals: 9}
  # Each of the 13 levels has code of its own, once over an int and once over a string.
  - name: instantiations
    count: {of: MethodLoadVerbose, where: {MethodNamespace: Compute, MethodName: Nest, MethodFlags: {has-flags: Generic}}, distinct: MethodID, equals: 26}
  - name: dynamic-methods
    count: {of: MethodLoadVerbose, where: {MethodName: Scale, MethodFlags: {has-flags: Dynamic}}, equals: 3}
  - name: tier-1
    count: {of: MethodLoadVerbose, where: *optimized, equals: 1}
  - name: rundown
    appears:
      of: MethodLoadVerbose
      where: {MethodNamespace: Compute, MethodName: [Hot, Nest]}
      field: MethodStartAddress
      in: {of: MethodDCEndVerbose, during: trace}
  - name: buffers
    count: {of: System.Buffers.ArrayPoolEventSource/BufferRented, where: {bufferSize: 8192}, min: 36}
  - name: tasks
    appears: {of: System.Threading.Tasks.TplEventSource/TaskStarted, during: job, field: TaskID, in: System.Threading.Tasks.TplEventSource/TaskScheduled, earlier: true}

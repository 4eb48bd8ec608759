format: 2
title: Loader, JIT, thread and exception events agree with the profiler API
subjects: [loader, jit, threading, exceptions]
rules: [WITNESS-1]
requires: [profiler.native, events.jit.detail, threads]
# Once a method has several versions, the profiler API describes only the latest.
env:
  CORECLR_ENABLE_PROFILING: "1"
  CORECLR_PROFILER: "{04030201-0605-0807-090a-0b0c0d0e0f11}"
  CORECLR_PROFILER_PATH: "${lib}/profiler.so"
  # What the test profiler records in profiler.facts.
  EPCONFORM_WATCH: loader jit threads exceptions
  DOTNET_TieredCompilation: "0"
session:
  providers: ["Microsoft-Windows-DotNETRuntime:loader+jit+methoddiagnostic+threading+exception:5"]
  rundown: true
anchors:
  - &profiler {file: "${dir}/profiler.facts", unmatched: facts}
  - &rundown {<<: *profiler, during: trace}
  # The profiler is not told of dynamic methods, of which stubs are some.
  - &compiled {MethodFlags: {has-flags: Jitted, lacks-flags: Dynamic|JitHelper}}
  - &on-disk {ModuleFlags: {lacks-flags: Dynamic}}
  - &code [ModuleID, MethodToken, MethodStartAddress, MethodSize]
steps:
  - code: {file: workload.cs, method: Run}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: module, witness: {<<: *profiler, of: ModuleLoad, facts: Module, by: ModuleID, same: AssemblyID}}
  - {name: domain-module, witness: {<<: *profiler, of: DomainModuleLoad, facts: Module, by: ModuleID, same: [AssemblyID, AppDomainID]}}
  - {name: module-path, witness: {<<: *profiler, of: [ModuleLoad, DomainModuleLoad], where: *on-disk, facts: Module, by: ModuleID, same: ModuleILPath}}
  - {name: assembly, witness: {<<: *profiler, of: AssemblyLoad, facts: Module, by: AssemblyID, same: [AppDomainID, FullyQualifiedAssemblyName]}}
  - {name: method, witness: {<<: *profiler, of: MethodLoadVerbose, where: *compiled, facts: Method, by: MethodID, same: *code}}
  - name: method-start
    witness: {<<: *profiler, of: MethodJittingStarted, facts: Method, by: MethodID, same: [ModuleID, MethodToken, MethodILSize], unmatched: both}
  - name: method-details
    witness: {<<: *profiler, of: MethodDetails, facts: Method, by: MethodID, same: [TypeID, MethodToken], unmatched: both}
  # The profiler is not told of the GC's own threads.
  - name: thread
    witness: {<<: *profiler, of: ThreadCreated, where: {Flags: {lacks-flags: GCSpecial}}, facts: Thread, by: [ManagedThreadID, OSThreadID]}
  - {name: throws, witness: {<<: *profiler, of: ExceptionThrown, facts: Throw, unmatched: none}}
  - {name: catches, witness: {<<: *profiler, of: ExceptionCatchStart, facts: Catch, unmatched: none}}
  - {name: filters, witness: {<<: *profiler, of: ExceptionFilterStart, facts: Filter, unmatched: none}}
  - {name: finally-blocks, witness: {<<: *profiler, of: ExceptionFinallyStart, facts: Finally, unmatched: none}}
  - {name: rundown-runtime, witness: {<<: *rundown, of: RuntimeInformationDCStart, facts: Runtime}}
  - {name: rundown-domain, witness: {<<: *rundown, of: AppDomainDCEnd, facts: Domain, by: AppDomainID}}
  - name: rundown-module
    witness: {<<: *rundown, of: DomainModuleDCEnd, where: *on-disk, facts: Module, by: ModuleID, same: [AssemblyID, AppDomainID, ModuleILPath]}
  - name: rundown-assembly
    witness: {<<: *rundown, of: AssemblyDCEnd, facts: Module, by: AssemblyID, same: [AppDomainID, FullyQualifiedAssemblyName]}
  - {name: rundown-method, witness: {<<: *rundown, of: MethodDCEndVerbose, where: *compiled, facts: Method, by: MethodID, same: *code}}

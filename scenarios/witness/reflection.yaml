format: 2
title: Loader, JIT, thread and exception events agree with reflection and with the files on disk
subjects: [loader, jit, threading, exceptions, rundown]
rules: [WITNESS-2]
requires: [events.jit.detail, events.thread.detail, threads]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:loader+jit+methoddiagnostic+threading+exception:5"]
  rundown: true
anchors:
  - &methods {text: "${methods.result}", facts: Method, by: MethodID, unmatched: events}
  - &modules {text: "${assemblies.result}", facts: Module, by: ModuleILPath}
steps:
  - {code: {file: program.cs, method: OwnView.Methods}, as: methods}
  - {code: {file: program.cs, method: OwnView.Threads}, as: threads}
  - {code: {file: program.cs, method: OwnView.Exceptions}, as: exceptions}
  - {code: {file: program.cs, method: OwnView.Runtime}, as: versions}
  - {code: {file: program.cs, method: OwnView.Assemblies}, as: assemblies}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: method-start, witness: {<<: *methods, of: MethodJittingStarted, same: [MethodToken, MethodNamespace, MethodName, MethodILSize]}}
  - {name: method, witness: {<<: *methods, of: MethodLoadVerbose, same: &names [MethodToken, MethodNamespace, MethodName, MethodFlags]}}
  - {name: method-details, witness: {<<: *methods, of: MethodDetails, same: [MethodToken, TypeID, TypeParameterCount]}}
  - {name: thread, witness: {of: ThreadCreated, text: "${threads.result}", facts: Thread, by: OSThreadID, unmatched: events}}
  - {name: exception, witness: {of: ExceptionThrown, during: exceptions, text: "${exceptions.result}", facts: Exception}}
  - {name: module, witness: {<<: *modules, of: ModuleLoad, unmatched: both}}
  - {name: rundown-module, witness: {<<: *modules, of: ModuleDCEnd, during: trace, unmatched: events}}
  - name: rundown-assembly
    witness: {of: AssemblyDCEnd, during: trace, text: "${assemblies.result}", facts: Assembly, by: FullyQualifiedAssemblyName, unmatched: events}
  - {name: rundown-method, witness: {<<: *methods, of: MethodDCEndVerbose, during: trace, same: *names}}
  - {name: rundown-runtime, witness: {of: RuntimeInformationDCStart, during: trace, text: "${versions.result}", facts: Runtime}}

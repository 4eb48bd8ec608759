title: Rundown lists the methods, IL maps, modules, assemblies and the domain
subjects: [jit, loader]
rules: [RUNDOWN-1, RUNDOWN-2]
requires: [rundown.methods]
session: {via: [ipc, startup], providers: [EpConform-Agent], rundown: true}
steps:
  - jit: {method: plain}
expect:
  - count:
      of: MethodDCEndVerbose
      during: trace
      where: {MethodNamespace: EpConform.Agent.Compiled, MethodName: Plain, MethodSize: {min: 1}}
      equals: 1
    rule: RUNDOWN-2
  - absent: {of: MethodDCEndVerbose, during: trace, where: {MethodNamespace: EpConform.Agent.Compiled, MethodName: Generic}}
    rule: RUNDOWN-2
  - count: {of: MethodDCEndILToNativeMap, during: trace, min: 1}
    rule: RUNDOWN-2
  - count: {of: ModuleDCEnd, during: trace, where: {ModuleILPath: {path: epconform-agent.dll}}, equals: 1}
    rule: RUNDOWN-2
  - count: {of: DomainModuleDCEnd, during: trace, where: {ModuleILPath: {path: epconform-agent.dll}}, equals: 1}
    rule: RUNDOWN-2
  - count:
      of: AssemblyDCEnd
      during: trace
      where: {FullyQualifiedAssemblyName: {starts-with: "System.Private.CoreLib, Version="}}
      equals: 1
    rule: RUNDOWN-2
  - count: {of: AssemblyDCEnd, during: trace, same-as: {of: ModuleDCEnd, during: trace}}
    rule: RUNDOWN-2
  - count: {of: AppDomainDCEnd, during: trace, equals: 1}
    rule: RUNDOWN-2

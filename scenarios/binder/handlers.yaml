title: Each Resolving or AssemblyResolve handler writes a HandlerInvoked event, up to the first that returns an assembly
subjects: [loader]
rules: [BINDER-8]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - context: {name: custom}
  - handler: {on: "${on}", context: custom, result: "null"}
  - handler: {on: "${on}", context: custom, result: "${result}"}
  # This one must never run.
  - handler: {on: "${on}", context: custom, result: throw}
  - load: {name: EpConform.Plugin, context: custom}
    reply: {loaded: "${loaded}"}
expect:
  - values: {of: "${event}", field: ResultAssemblyName, are: [["", "NULL"], {starts-with: "${returned},"}]}
  # From .NET 11 on, the handler's type stands before its name.
  - fields: {of: "${event}", are: {AssemblyName: {starts-with: "EpConform.Plugin,", ends-with: PublicKeyToken=null}, HandlerName: {matches: "(.*[.])?${handler}"}}}
  # A runtime may load libraries of its own to describe a failure.
  - pairs:
      start: AssemblyLoadStart
      stop: AssemblyLoadStop
      where: {AssemblyName: {starts-with: EpConform.}}
      by: $activity
      inner: ["${event}"]
      count: 2
      depth: 2
anchors:
  - &context-event AssemblyLoadContextResolvingHandlerInvoked
  - &domain-event AppDomainAssemblyResolveHandlerInvoked
cases:
  resolving:
    with: {on: resolving, event: *context-event, handler: OnResolving, result: plugin,
           returned: EpConform.Plugin, loaded: 1}
  resolving-wrong-name:
    with: {on: resolving, event: *context-event, handler: OnResolving, result: wrong,
           returned: EpConform.Dependency, loaded: 0}
  assembly-resolve:
    with: {on: assembly-resolve, event: *domain-event, handler: OnAssemblyResolve, result: plugin,
           returned: EpConform.Plugin, loaded: 1}
  # Unlike Resolving, AppDomain.AssemblyResolve may return an assembly of any name.
  assembly-resolve-wrong-name:
    with: {on: assembly-resolve, event: *domain-event, handler: OnAssemblyResolve, result: wrong,
           returned: EpConform.Dependency, loaded: 1}

title: A custom AssemblyLoadContext tries its loaded assemblies, its Load method, the default context, then the resolve handlers
subjects: [loader]
rules: [BINDER-5]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - context: {name: custom}
  # The context's Load method returns the assembly from the plugins folder (`plugin`), or null.
  - handler: {on: load, context: custom, result: "${load-method}"}
  - load: {name: "${name}", context: custom}
expect:
  - name: stages
    values:
      of: ResolutionAttempted
      where: {AssemblyName: {starts-with: "${name}, Culture"}, AssemblyLoadContext: {starts-with: '"custom"'}}
      field: Stage
      are: "${stages}"
  - golden: {name: "binder/custom-context-${golden}", ignore: [RequestingAssembly, ErrorMessage]}
cases:
  own-load:
    with:
      name: EpConform.Plugin
      load-method: plugin
      stages: [FindInLoadContext, AssemblyLoadContextLoad]
      golden: own-load
  fallback:
    with:
      name: EpConform.Listed
      load-method: "null"
      stages: [FindInLoadContext, AssemblyLoadContextLoad, DefaultAssemblyLoadContextFallback]
      golden: fallback
  missing:
    with:
      name: Missing
      load-method: "null"
      stages: [FindInLoadContext, AssemblyLoadContextLoad, DefaultAssemblyLoadContextFallback,
               AssemblyLoadContextResolvingEvent, AppDomainAssemblyResolveEvent]
      golden: missing

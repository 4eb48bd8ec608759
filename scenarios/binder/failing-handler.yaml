title: A resolve handler that throws, or returns an assembly of another name, ends the load at its stage
subjects: [loader]
rules: [BINDER-7]
requires: [events.binder]
# Another culture would load resources for exception messages.
env: {DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - context: {name: custom}
  - handler: {on: "${on}", context: custom, result: "${result}"}
  - load: {name: Missing, context: custom}
    reply: {failed: 1}
expect:
  - pairs: {start: AssemblyLoadStart, stop: AssemblyLoadStop, by: $activity}
  - name: stage
    values: {of: ResolutionAttempted, where: {Result: Exception}, field: Stage, are: ["${stage}"]}
  - name: message
    fields: {of: ResolutionAttempted, where: {Result: Exception}, are: {ErrorMessage: "${message}"}}
  - name: nothing-follows
    order:
      mode: phases
      events:
        - {of: ResolutionAttempted, where: {Result: {not: Exception}}}
        - {of: ResolutionAttempted, where: {Result: Exception}}
        - {of: AssemblyLoadStop, where: {Success: false}}
anchors:
  - &thrown {contains: thrown by a handler}
  - &about-the-name {contains: name}
cases:
  load-throws: {with: {on: load, result: throw, stage: AssemblyLoadContextLoad, message: *thrown}}
  load-wrong-name: {with: {on: load, result: wrong, stage: AssemblyLoadContextLoad, message: *about-the-name}}
  resolving-throws: {with: {on: resolving, result: throw, stage: AssemblyLoadContextResolvingEvent, message: *thrown}}
  resolving-wrong-name: {with: {on: resolving, result: wrong, stage: AssemblyLoadContextResolvingEvent, message: *about-the-name}}
  assembly-resolve-throws: {with: {on: assembly-resolve, result: throw, stage: AppDomainAssemblyResolveEvent, message: *thrown}}

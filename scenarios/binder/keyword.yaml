title: Binder events need the AssemblyLoader keyword and level Informational
subjects: [loader]
rules: [BINDER-13]
requires: [events.binder]
sessions:
  binder: {providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]}
  other-keyword: {providers: ["Microsoft-Windows-DotNETRuntime:loader:5"]}
  lower-level: {providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:3"]}
steps:
  - handler: {on: resolving}
  - handler: {on: assembly-resolve}
  - load: {name: Missing}
anchors:
  - &binder-events [AssemblyLoadStart, AssemblyLoadStop, ResolutionAttempted, KnownPathProbed,
                    AssemblyLoadContextResolvingHandlerInvoked, AppDomainAssemblyResolveHandlerInvoked]
expect:
  - name: kinds
    count: {session: binder, of: *binder-events, distinct: $id, equals: 6}
  # A start, a stop, four stages and two handlers. How many paths are probed is up to the runtime.
  - count: {session: binder, of: *binder-events, where: {$name: {not: KnownPathProbed}}, equals: 8}
  - fields: {session: binder, of: *binder-events, are: {$keywords: assemblyloader, $level: 4, $version: 0}}
  - name: other-keyword
    absent: {session: other-keyword, of: *binder-events}
  - name: lower-level
    absent: {session: lower-level, of: *binder-events}

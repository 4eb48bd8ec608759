title: Each load has one AssemblyLoadStart and one AssemblyLoadStop, with an activity id of its own, properly nested
subjects: [activities, loader]
rules: [BINDER-1, BINDER-2]
requires: [events.binder]
session:
  via: [ipc, startup]
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies. EpConform.Unlisted is only in its folder.
steps:
  - load: {name: EpConform.Listed}
    as: found
    reply: {loaded: 1}
  - load: {name: Missing}
    as: missing
    reply: {failed: 1}

  - context: {name: outer}
  # The context's Load method first loads EpConform.Unlisted, and then the plugin by its path.
  - handler: {on: load, context: outer, nested: EpConform.Unlisted, result: plugin}
  - load: {name: EpConform.Plugin, context: outer}
    as: nested
    reply: {loaded: 1}

  # No thread leaves the handler until all four are in it, so the loads really overlap.
  - handler: {on: resolving, wait: meet}
  - load: {name: "Missing{thread}", threads: 4}
    as: concurrent
    reply: {failed: 4}
expect:
  - pairs:
      start: AssemblyLoadStart
      stop: AssemblyLoadStop
      by: $activity
      same: [AssemblyName, AssemblyPath, RequestingAssembly, AssemblyLoadContext]
      inner: [ResolutionAttempted, KnownPathProbed, AssemblyLoadContextResolvingHandlerInvoked]
      # One found, one missing, three for the nested load, and four concurrent.
      count: 9
      depth: 2
      label: AssemblyName
  - name: outcomes
    values: {of: AssemblyLoadStop, thread: agent, field: Success, are: [true, false, true, true, true]}
  - name: overlap
    order: {events: [AssemblyLoadStart, AssemblyLoadStop], during: concurrent, mode: phases}
    rule: BINDER-2
  - name: stop-has-no-related-id
    fields: {of: AssemblyLoadStop, are: {$related: none}}
    rule: BINDER-2
  - golden: {name: binder/start-stop-pairing, ignore: [RequestingAssembly, ErrorMessage]}

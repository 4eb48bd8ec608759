title: Each load has one start and one stop, with an activity id of its own, properly nested
subjects: [activities, loader]
rules: [BINDER-1, BINDER-2]
requires: [events.binder]
session:
  via: [ipc, startup]
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - load: {name: EpConform.Listed}
    as: found
    reply: {loaded: 1}
  - load: {name: Missing}
    as: missing
    reply: {failed: 1}

  - context: {name: outer}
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

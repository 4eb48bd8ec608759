title: Generational aware analysis writes its own trace of the one GC that promoted enough bytes
subjects: [heap-snapshot]
rules: [GC-14]
requires: [events.gc.analysis]
env: {DOTNET_GCGenAnalysisGen: "1", DOTNET_GCGenAnalysisBytes: "1000", DOTNET_GCGenAnalysisIndex: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc+gcheapdump:4"]}
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 1000}
  - {gc: {generation: 1}, as: promote}
  # Waits for the finalizer thread, which closes that trace.
  - finalize: {count: 0}
  - quit
  - {file: "gcgenaware*.nettrace", reply: {count: 1, size: {min: 10000}}}
expect:
  - order: {during: promote, events: [GCStart, GenAwareBegin, GenAwareEnd, GCEnd]}

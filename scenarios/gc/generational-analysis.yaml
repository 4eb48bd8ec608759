title: Generational analysis writes its own trace of the one GC that promoted enough bytes
subjects: [heap-snapshot]
rules: [GC-14]
requires: [events.gc.analysis]
env: {DOTNET_GCGenAnalysisGen: "1", DOTNET_GCGenAnalysisBytes: "1000", DOTNET_GCGenAnalysisIndex: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc+gcheapdump:4"]}
steps:
  - retain: {count: 1000}
  - {gc: {generation: 1}, as: promote}
  - finalize: {count: 0}
  - quit
  - {file: "gcgenaware*.nettrace", reply: {count: 1, size: {min: 10000}}}
expect:
  - order: {during: promote, events: [GCStart, GenAwareBegin, GenAwareEnd, GCEnd]}

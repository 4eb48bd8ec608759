title: A collection of generation 1 reports the sizes of what did not fit in generation 2's free lists
rules: [GC-10]
requires: [events.gc.detail]
# No collection may come between the steps' own, so the budget is 64 MB.
env: {DOTNET_GCgen0size: "4000000"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  - code: {file: heap.cs, method: Fragment, args: [1000, 100]}
  - code: {file: heap.cs, method: Collect, args: [0, true]}
  - code: {file: heap.cs, method: Collect, args: [1, true]}
expect:
  # Either collection may be the one of generation 1, since the collector can take more than it is asked to.
  - fields: {of: GCFitBucketInfo, are: {BucketKind: [0, 1], Count: {min: 1, max: 100}, TotalSize: {min: 1}}}

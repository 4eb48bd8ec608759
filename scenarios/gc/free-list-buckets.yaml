title: A generation 1 GC writes GCFitBucketInfo, with the sizes of what did not fit in generation 2's free lists
rules: [GC-10]
requires: [events.gc.detail]
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  # Keeps that many arrays of that length, with a dead one before each.
  - code: {file: heap.cs, method: Fragment, args: [1000, 100]}
  - code: {file: heap.cs, method: Collect, args: [0, true]}
  - code: {file: heap.cs, method: Collect, args: [1, true]}
expect:
  # Either one may be the generation 1 GC, since a GC can collect an older generation than it is asked to.
  - fields: {of: GCFitBucketInfo, are: {Count: {min: 1, max: 100}}}

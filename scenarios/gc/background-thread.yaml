title: GCCreateConcurrentThread is written once for the background GC thread
rules: [GC-15]
requires: [events.gc.detail]
unless: [gc.no-background]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # A small heap gets a blocking GC instead.
  - code: {file: heap.cs, method: KeepLargeAndPinned, args: [8, 0]}
  - gc
  - {gc: {mode: background}, as: first}
  - {gc: {mode: background}, as: second}
  - gc
expect:
  - name: created
    count: {of: GCCreateConcurrentThread, during: first, min: 1}
  - name: reused
    absent: {of: GCCreateConcurrentThread, during: second}

title: Microsoft-Windows-DotNETRuntimePrivate reports each phase of a background GC, in order
rules: [GC-16]
requires: [events.private]
unless: [gc.no-background]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
# On .NET 8 the GC writes no private event unless a session has the public keyword too.
session: {providers: ["Microsoft-Windows-DotNETRuntimePrivate:gc:4", "Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # A small heap gets a blocking GC instead.
  - code: {file: heap.cs, method: KeepLargeAndPinned, args: [8, 0]}
  - gc
  # Until the background GC thread is running, these become blocking GCs.
  - {gc: {mode: background}, repeat: 2000, until: {of: BGC2ndConEnd, count: 1}}
  - gc
expect:
  - order:
      per: thread
      mode: cycle
      events: [BGC1stNonConEnd, BGC1stConEnd, BGC2ndNonConBegin, BGC2ndNonConEnd, BGC2ndConBegin, BGC2ndConEnd]
  - name: begun
    count: {of: BGCBegin, same-as: {of: BGC1stNonConEnd}}
  - name: swept
    count: {of: BGC1stSweepEnd, same-as: {of: BGC2ndConEnd}}

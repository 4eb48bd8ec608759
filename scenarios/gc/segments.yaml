title: Memory for a huge object writes GCCreateSegment, and GCFreeSegment when it is released
rules: [GC-7]
requires: [events.gc.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
# The object would not fit under a container's limit.
env:
  DOTNET_GCHeapHardLimit: "0"
  DOTNET_GCHeapHardLimitPercent: "0"
  DOTNET_GCHeapHardLimitSOH: "0"
  DOTNET_GCHeapHardLimitLOH: "0"
  DOTNET_GCHeapHardLimitPOH: "0"
  DOTNET_GCHeapHardLimitSOHPercent: "0"
  DOTNET_GCHeapHardLimitLOHPercent: "0"
  DOTNET_GCHeapHardLimitPOHPercent: "0"
  DOTNET_GCRetainVM: "0"
  # 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
  DOTNET_GCLOHThreshold: "14C08"
steps:
  # Allocates and drops an array of 300 MB (314572800 bytes), and returns the megabytes that are still committed.
  - {code: {file: segments.cs, method: GrowAndShrink, args: [300]}, as: megabytes-left, reply: {result: {max: 200}}}
expect:
  - name: taken
    values: {of: GCCreateSegment, where: {Size: {min: 314572800}}, field: Type, are: [LargeObjectHeap]}
  - name: given-back
    appears: {of: GCCreateSegment, where: {Size: {min: 314572800}}, field: Address, in: {of: GCFreeSegment}}
  - name: freed
    fields: {of: GCFreeSegment, are: {Address: {not: 0}}}

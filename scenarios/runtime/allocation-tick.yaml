title: GCAllocationTick is written for about every 100 KB allocated
subjects: [allocations, gc]
rules: [RUNTIME-4]
requires: [events.gc]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]
steps:
  - allocate: {count: 200}
  - allocate: {count: 1000, bytes: 1000}
    as: small
  - allocate: {count: 3, bytes: 200000}
    as: large
expect:
  # 1000 arrays take 1,024,000 bytes, and the GC hands out memory 8 KB at a time.
  - count: {of: GCAllocationTick, during: small, min: 9, max: 11}
    unless: [gc.server]
  # Each heap of Server GC keeps its own count, and a thread may move between them.
  - name: server-count
    when: [gc.server]
    count: {of: GCAllocationTick, during: small, min: 1, max: 12}
  - fields:
      of: GCAllocationTick
      during: small
      # 100 KB, and up to 16 KB more.
      are: {AllocationKind: Small, AllocationAmount64: {min: 102400, max: 118784}}
  # An array has a header, and a large one may be padded as well.
  - name: large
    count:
      of: GCAllocationTick
      during: large
      where: {AllocationKind: Large, ObjectSize: {min: 200000, max: 200032}}
      equals: 3
  - name: type-name
    when: [events.type-names]
    fields: {of: GCAllocationTick, during: large, where: {AllocationKind: Large}, are: {TypeName: "System.Byte[]"}}

title: A session receives GCAllocationTick while another session samples allocations
subjects: [allocations, gc]
rules: [RUNTIME-4, SESSION-9]
requires: [events.gc, events.allocation-sampling]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
sessions:
  ticks: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
  samples: {providers: ["Microsoft-Windows-DotNETRuntime:allocationsampling:4"]}
steps:
  - allocate: {count: 3, bytes: 200000}
expect:
  - count: {session: ticks, of: GCAllocationTick, where: {AllocationKind: Large}, equals: 3}
    rule: SESSION-9

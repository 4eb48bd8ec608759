title: A heap snapshot lists the pairs of a ConditionalWeakTable
subjects: [heap-snapshot]
rules: [GC-13]
requires: [events.gc.detail]
session: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]}
steps:
  - code: {file: dependent-handles.cs, method: FillTable, args: [500]}
  - start: main
expect:
  - count: {of: GCBulkRootConditionalWeakTableElementEdge, sum: Count, min: 500, max: 600}

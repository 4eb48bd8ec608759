title: The GCStart that a session's ManagedHeapCollect keyword triggers has the session's GCSeqNumber argument
subjects: [gc, heap-snapshot]
rules: [RUNTIME-19]
requires: [events.gc.detail]
session: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+managedheapcollect:4:GCSeqNumber=42"]}
steps:
  - start: main
expect:
  - name: collected
    count: {of: GCStart, where: &asked {Reason: {not: [AllocSmall, AllocLarge]}}}
  - name: numbered
    count: {of: GCStart, where: {<<: *asked, ClientSequenceNumber: 42}}

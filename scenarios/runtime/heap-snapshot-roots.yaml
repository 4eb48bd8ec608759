title: A heap snapshot lists a root for each GCHandle, and the program's types and static fields
subjects: [gc, heap-snapshot]
rules: [RUNTIME-6]
requires: [events.gc]
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]
steps:
  - code: {file: heap-snapshot-roots.cs, method: Hold, args: [5000]}
  - {code: {file: heap-snapshot-roots.cs, method: HoldWeakly}, as: weak}
  - start: main
expect:
  - {name: roots, count: {of: GCBulkRootEdge, sum: Count, min: 5000, max: 7000}}
  - {name: types, count: {of: BulkType, sum: Count, min: 50}}
  - {name: statics, when: [events.type-names], count: {of: GCBulkRootStaticVar, sum: Count, min: 50}}
  - name: weak-root
    when: [events.gc.detail]
    witness:
      of: GCBulkRootEdge
      items: Values
      text: "Root: {GCRootID: ${weak.result}, GCRootKind: Handle, GCRootFlag: WeakRef}"
      facts: Root
      by: GCRootID
      unmatched: events

title: The keywords that dotnet-gcdump uses cause one GC that lists types, roots, objects and references
subjects: [gc, heap-snapshot]
rules: [RUNTIME-6]
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 20000}
  - start: main
expect:
  - pairs: {start: GCStart, stop: GCEnd, where: {Depth: 2}, by: Count, nested: false, count: 1}
  - name: inside-the-collection
    order:
      mode: phases
      events: [{of: GCStart, where: {Depth: 2}}, {of: [GCBulkRootEdge, GCBulkNode, GCBulkEdge]}, {of: GCEnd, where: {Depth: 2}}]
  - count: {of: GCBulkRootEdge, min: 1, max: 2}
  - name: node-index
    increasing: {of: GCBulkNode, field: Index, from: 0, by: 1}
  - name: edge-index
    increasing: {of: GCBulkEdge, field: Index, from: 0, by: 1}
  # A runtime has a few thousand objects of its own.
  - name: nodes
    count: {of: GCBulkNode, sum: Count, min: 20000, max: 30000}
  - name: edges
    count: {of: GCBulkEdge, sum: Count, min: 20000, max: 30000}
  - name: types
    count: {of: BulkType, min: 1, max: 100}
  # The two payloads hold "Agent.Node" and "retained", in UTF-16.
  - name: type-name
    when: [events.type-names]
    count: {of: BulkType, where: {$payload: {contains: 4100670065006e0074002e004e006f00640065000000}}, min: 1, max: 2}
  - name: static-root
    when: [events.type-names]
    count: {of: GCBulkRootStaticVar, where: {$payload: {contains: 720065007400610069006e00650064000000}}, equals: 1}

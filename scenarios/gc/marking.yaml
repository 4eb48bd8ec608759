title: GCMarkWithType reports the bytes that each kind of root kept alive
rules: [GC-5]
requires: [events.gc.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 10000}
  - {gc: {}, as: full}
expect:
  - order: {during: full, mode: phases, events: [GCStart, GCMarkWithType, GCEnd]}
  - name: kinds
    count: {of: GCMarkWithType, during: full, where: {Type: [Stack, Finalizer, Handle]}, distinct: Type, equals: 3}
  # The linked list alone has 10,000 objects of at least 12 bytes.
  - name: bytes
    count: {of: GCMarkWithType, during: full, sum: Bytes, min: 120000, max: 20000000}
